-- Each of the $names that exactly one person has, with that person's id.
SELECT person.name, min(person.named_id) AS id
FROM famsql_people AS person
WHERE person.name IN (SELECT wanted.name FROM $names AS wanted)
GROUP BY person.name
HAVING count(*) = 1;
