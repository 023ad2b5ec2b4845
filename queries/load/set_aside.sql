-- The links that --skip-errors leaves out.
SELECT person AS child, person AS parent FROM famsql_own_parent
UNION
SELECT child, parent FROM famsql_contested_links
UNION
SELECT child, parent FROM famsql_cycle_links;
