-- Someone has more than two birth parents.
-- severity: warning
-- applies_to: families
-- reads: famsql_birth_links, famsql_ids
WITH crowded AS (
    SELECT child, sum(links) AS parents FROM famsql_birth_links
    GROUP BY child
    HAVING sum(links) > 2
)

SELECT child.id AS person, child.id || ' has ' || crowded.parents || ' birth parents' AS detail
FROM crowded
INNER JOIN famsql_ids AS child ON crowded.child = child.number;
