-- For each of the $chosen people, the number of their children who are not chosen. No row means none.
SELECT person.id, count(*) AS children
FROM famsql_links AS link
INNER JOIN $chosen AS person ON link.parent = person.number
LEFT JOIN $chosen AS child ON link.child = child.number
WHERE child.number IS NULL
GROUP BY person.id;
