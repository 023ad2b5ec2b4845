-- A parent has no row of their own, although at least nine in ten parents have one. Their id may be a typing error.
-- severity: warning
-- reads: famsql_links, famsql_ids, famsql_listed
WITH cited AS (
    SELECT DISTINCT link.parent FROM famsql_links AS link
    WHERE link.child IN (SELECT listed.person FROM famsql_listed AS listed)
),

without_rows AS (
    SELECT parent FROM cited
    EXCEPT
    SELECT person AS parent FROM famsql_listed
),

-- Leave out those who have parents themselves.
lone AS (
    SELECT without_rows.parent
    FROM without_rows
    WHERE
        NOT EXISTS (
            SELECT 1 FROM famsql_links AS link
            WHERE link.child = without_rows.parent
        )
),

shares AS (
    SELECT (SELECT count(*) FROM lone) AS lacking, (SELECT count(*) FROM cited) AS parents
)

SELECT
    parent.id AS person,
    parent.id || ' is a parent of ' || min(child.id) || ' and, unlike nearly all, has no row' AS detail
FROM lone
INNER JOIN shares ON 10 * shares.lacking <= shares.parents
INNER JOIN famsql_links AS link ON lone.parent = link.parent
INNER JOIN famsql_ids AS parent ON link.parent = parent.number
INNER JOIN famsql_ids AS child ON link.child = child.number
GROUP BY parent.id;
