-- The numbers of those of the $ids that are somebody's.
SELECT person.number, person.id
FROM famsql_ids AS person
WHERE person.id IN (SELECT wanted.id FROM $ids AS wanted);
