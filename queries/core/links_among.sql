-- The links whose child and parent are both among the $chosen people. The + 0 keeps SQLite from using its index to look
-- up every possible pair of them.
SELECT link.child, link.parent
FROM famsql_followed AS link
WHERE
    link.child IN (SELECT one.number FROM $chosen AS one)
    AND link.parent + 0 IN (SELECT one.number FROM $chosen AS one);
