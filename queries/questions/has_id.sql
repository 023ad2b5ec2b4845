-- A row if $person is an id. It stops at the first mention, where the view `people` would read them all.
SELECT id FROM famsql_people
WHERE id = $person
UNION ALL
SELECT child AS id FROM famsql_links
WHERE child = $person
UNION ALL
SELECT parent AS id FROM famsql_links
WHERE parent = $person
LIMIT 1;
