-- Everyone's id and facts, with their PLINK family id.
SELECT person.id, facts.name, facts.sex, facts.born, facts.died, facts.family
FROM famsql_ids AS person
LEFT JOIN famsql_people AS facts ON person.number = facts.number
ORDER BY person.id;
