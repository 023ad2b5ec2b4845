-- The $people, with `born` and `died` turned from numbers of rows in $dates into years.
SELECT person.id, person.name, person.sex, births.year AS born, deaths.year AS died, person.family
FROM $people AS person
LEFT JOIN $dates AS births ON person.born = births.number
LEFT JOIN $dates AS deaths ON person.died = deaths.number;
