-- The number (the integer key) and id of each person in the table $ids. Unknown ids are left out.
SELECT person.number, person.id
FROM famsql_ids AS person
WHERE person.id IN (SELECT wanted.id FROM $ids AS wanted);
