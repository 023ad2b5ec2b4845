-- The ids and names of the numbers in the temporary table `marked`.
SELECT numbered.number, numbered.id, person.name
FROM famsql_marked AS marked
INNER JOIN famsql_numbered AS numbered ON marked.number = numbered.number
LEFT JOIN famsql_people AS person ON numbered.id = person.id
ORDER BY numbered.number;
