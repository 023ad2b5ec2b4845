-- The followed links between the $chosen people. Without the + 0, SQLite would look up every pair of them.
SELECT link.child, link.parent
FROM famsql_followed AS link
WHERE
    link.child IN (SELECT one.number FROM $chosen AS one)
    AND link.parent + 0 IN (SELECT one.number FROM $chosen AS one);
