-- The keys one generation on from the temporary table `frontier`: children's if $down, else parents'.
SELECT DISTINCT CASE WHEN $down THEN child_key ELSE parent_key END AS key
FROM famsql_links
WHERE
    followed
    AND CASE WHEN $down THEN parent_key ELSE child_key END IN (SELECT frontier.key FROM famsql_frontier AS frontier);
