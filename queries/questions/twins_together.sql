-- The ids of those who have an identical twin.
SELECT person.id
FROM famsql_twins AS twin
INNER JOIN famsql_ids AS person ON twin.person = person.number
ORDER BY twin.original, person.id;
