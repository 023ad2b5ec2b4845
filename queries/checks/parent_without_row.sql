-- A parent has no row where nine in ten have one, so their id may be a typing error.
-- severity: warning
WITH cited AS (
    SELECT link.parent, min(link.child) AS child
    FROM famsql_links AS link
    INNER JOIN famsql_people AS listed ON link.child = listed.id
    GROUP BY link.parent
),

without_rows AS (
    SELECT cited.parent, cited.child
    FROM cited
    LEFT JOIN famsql_people AS described ON cited.parent = described.id
    LEFT JOIN famsql_links AS as_child ON cited.parent = as_child.child
    WHERE described.id IS NULL AND as_child.child IS NULL
)

SELECT
    lone.parent AS person,
    lone.parent || ' is a parent of ' || lone.child || ' and, unlike nearly all, has no row' AS detail
FROM without_rows AS lone
WHERE 10 * (SELECT count(*) FROM without_rows) <= (SELECT count(*) FROM cited);
