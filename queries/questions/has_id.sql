-- A row if $person is an id. It stops at the first mention, where the view `people` would read them all.
SELECT 1 AS found FROM famsql_links
WHERE child = $person OR parent = $person
UNION ALL
SELECT 1 AS found FROM famsql_people
WHERE id = $person
LIMIT 1;
