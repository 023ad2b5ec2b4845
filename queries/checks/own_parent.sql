-- Someone is recorded as their own parent. The load runs this before it commits.
-- severity: error
SELECT child AS person, child || ' is their own parent' AS detail
FROM famsql_links
WHERE child = parent;
