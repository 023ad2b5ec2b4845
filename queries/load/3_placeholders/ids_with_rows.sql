-- The id cells of the $people, and the children in the $plain links.
SELECT id FROM $people
WHERE id IS NOT NULL
UNION
SELECT person.id FROM famsql_ids AS person
WHERE person.number IN (SELECT link.child FROM $plain AS link);
