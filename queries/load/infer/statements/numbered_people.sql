-- The source and person number of each of the stated $people. $numbers maps ids to numbers.
SELECT person.source, known.number AS person
FROM $people AS person
INNER JOIN $numbers AS known ON person.id = known.id;
