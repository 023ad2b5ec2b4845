-- The stated $people, by their $numbers.
SELECT person.source, known.number AS person
FROM $people AS person
INNER JOIN $numbers AS known ON person.id = known.id;
