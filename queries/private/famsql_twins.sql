-- Private: identical twins.
-- reads: famsql_twin_sets
-- person: The person's number.
-- original: That of the one who stands for their genome, who may be themselves.
SELECT person, original FROM famsql_twin_sets
WHERE flaw IS NULL;
