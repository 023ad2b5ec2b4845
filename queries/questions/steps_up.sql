-- The $chosen people and their ancestors, within $last steps, each at the fewest.
WITH RECURSIVE up (number, steps) AS (
    SELECT cast(number AS INTEGER), 0 FROM $chosen
    UNION
    SELECT link.parent, up.steps + 1
    FROM up
    INNER JOIN famsql_followed AS link ON up.number = link.child
    WHERE up.steps < $last
)

SELECT number, min(steps) AS steps FROM up
GROUP BY number;
