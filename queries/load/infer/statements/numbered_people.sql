-- The stated $people, with person numbers for their ids. $numbers maps ids to numbers.
SELECT person.source, known.number AS person, person.name, person.sex, person.born, person.died, person.family
FROM $people AS person
INNER JOIN $numbers AS known ON person.id = known.id;
