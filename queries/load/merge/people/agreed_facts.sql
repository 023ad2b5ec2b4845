-- The facts to store: the merged $facts with their person $numbers, and with NULL wherever rows disagree.
SELECT
    known.number,
    person.id,
    CASE WHEN person.name = person.other_name THEN person.name END AS name,
    CASE WHEN person.sex = person.other_sex THEN person.sex END AS sex,
    CASE WHEN person.born = person.other_born THEN person.born END AS born,
    CASE WHEN person.died = person.other_died THEN person.died END AS died,
    person.family
FROM $facts AS person
INNER JOIN $numbers AS known ON person.id = known.id;
