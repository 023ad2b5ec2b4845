-- Everyone, with their PLINK family.
SELECT people.id, people.name, people.sex, people.born, people.died, described.family
FROM people
LEFT JOIN famsql_people AS described ON people.id = described.id
ORDER BY people.id;
