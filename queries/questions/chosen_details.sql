-- What is known of the chosen people.
SELECT person.id, person.name, person.sex, person.born, person.died
FROM famsql_people AS person
INNER JOIN famsql_chosen AS chosen ON person.id = chosen.id;
