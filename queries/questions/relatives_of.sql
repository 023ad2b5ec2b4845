-- Everyone within $last steps of one person: up to an ancestor, and down from there.
WITH RECURSIVE up (id, steps) AS (
    SELECT cast($person AS TEXT), 0
    UNION
    SELECT link.parent, up.steps + 1
    FROM up
    INNER JOIN famsql_followed AS link ON up.id = link.child
    WHERE up.steps < $last
),

down (id, steps) AS (
    SELECT id, min(steps) FROM up
    GROUP BY id
    UNION
    SELECT link.child, down.steps + 1
    FROM down
    INNER JOIN famsql_followed AS link ON down.id = link.parent
    WHERE down.steps < $last
)

SELECT DISTINCT id FROM down;
