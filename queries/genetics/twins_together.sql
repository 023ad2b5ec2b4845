-- Everyone who has an identical twin, sorted by set. `original` is the number of the set's first twin, and `is_founder`
-- says that they have no birth parent.
SELECT twin.original, person.id, link.child IS NULL AS is_founder
FROM famsql_twins AS twin
INNER JOIN famsql_ids AS person ON twin.person = person.number
LEFT JOIN famsql_birth_links AS link ON twin.person = link.child
GROUP BY twin.original, person.id, link.child
ORDER BY twin.original, person.id;
