-- The ids of the $chosen people, and what is known of them.
SELECT person.number, person.id, facts.name, facts.sex, facts.born, facts.died, facts.family
FROM famsql_ids AS person
LEFT JOIN famsql_people AS facts ON person.number = facts.number
WHERE person.number IN (SELECT one.number FROM $chosen AS one);
