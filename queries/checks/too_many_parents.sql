-- Someone has more than two birth parents.
-- severity: warning
SELECT child AS person, child || ' has ' || sum(links) || ' birth parents' AS detail
FROM famsql_birth_links
GROUP BY child
HAVING sum(links) > 2;
