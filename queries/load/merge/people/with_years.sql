-- The $people, with `born` and `died` turned from numbers of rows in famsql_dates into years.
SELECT said.person, said.name, said.sex, births.year AS born, deaths.year AS died, said.family
FROM $people AS said
LEFT JOIN famsql_dates AS births ON said.born = births.number
LEFT JOIN famsql_dates AS deaths ON said.died = deaths.number;
