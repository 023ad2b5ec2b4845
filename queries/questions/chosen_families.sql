-- The PLINK families of the chosen people.
SELECT person.id, person.family
FROM famsql_people AS person
INNER JOIN famsql_chosen AS chosen ON person.id = chosen.id;
