-- The view `famsql_links` for an export: the links between the $people. Without the + 0, SQLite would look up every
-- pair of them.
SELECT link.* FROM famsql_links AS link
WHERE
    link.child IN (SELECT one.number FROM $people AS one)
    AND link.parent + 0 IN (SELECT one.number FROM $people AS one);
