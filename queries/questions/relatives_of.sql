-- Everyone within $last steps of one person: up to an ancestor, and down from there. The temporary table
-- `walked` holds the ancestors.
WITH RECURSIVE down (id, steps) AS (
    SELECT id, steps
    FROM (
        SELECT ancestor AS id, generation AS steps FROM famsql_walked
        UNION ALL
        SELECT $person AS id, 0 AS steps
    ) AS starts
    UNION
    SELECT link.child, down.steps + 1
    FROM down
    INNER JOIN famsql_followed AS link ON down.id = link.parent
    WHERE down.steps < $last
)

SELECT DISTINCT id FROM down;
