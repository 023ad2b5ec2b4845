-- Private: the identical twins, from the sets that have no flaw.
-- reads: famsql_twin_sets
-- person: The person's number.
-- original: The number of the set's first twin, who stands for their shared genome. It may be the person's own.
SELECT person, original FROM famsql_twin_sets
WHERE flaw IS NULL;
