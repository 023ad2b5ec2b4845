-- The followed links between the $chosen people.
SELECT link.child, link.parent
FROM famsql_followed AS link
INNER JOIN $chosen AS parent ON link.parent = parent.number
WHERE link.child IN (SELECT one.number FROM $chosen AS one);
