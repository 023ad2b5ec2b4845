-- The links that --skip-errors leaves out.
SELECT child, parent FROM famsql_links
WHERE child = parent
UNION
SELECT child, parent FROM famsql_contested_links
UNION
SELECT child, parent FROM famsql_cycle_links;
