-- The key of one person, if they have children ($down) or parents.
SELECT CASE WHEN $down THEN parent_key ELSE child_key END AS key
FROM famsql_links
WHERE CASE WHEN $down THEN parent ELSE child END = $person
LIMIT 1;
