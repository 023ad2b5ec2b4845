-- Everyone within $last steps of the person with this $number: up to an ancestor, and down from there.
WITH RECURSIVE up (number, steps) AS (
    SELECT cast($number AS INTEGER), 0
    UNION
    SELECT link.parent, up.steps + 1
    FROM up
    INNER JOIN famsql_followed AS link ON up.number = link.child
    WHERE up.steps < $last
),

down (number, steps) AS (
    SELECT number, min(steps) FROM up
    GROUP BY number
    UNION
    SELECT link.child, down.steps + 1
    FROM down
    INNER JOIN famsql_followed AS link ON down.number = link.parent
    WHERE down.steps < $last
)

SELECT DISTINCT number FROM down;
