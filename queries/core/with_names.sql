-- The $people with their names.
SELECT person.number, person.id, facts.name
FROM $people AS person
LEFT JOIN famsql_people AS facts ON person.number = facts.number;
