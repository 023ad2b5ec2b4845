-- The $chosen people, and all to whom $links lead from them within $last steps, each at the fewest. With a $step of 0
-- nothing is counted, so that the walk meets each person once.
WITH RECURSIVE walk (number, steps) AS (
    SELECT number, steps FROM $chosen
    UNION
    SELECT link.onward, cast(walk.steps + $step AS INTEGER)
    FROM walk
    INNER JOIN $links AS link ON walk.number = link.here
    WHERE walk.steps < $last
)

SELECT number, min(steps) AS steps FROM walk
GROUP BY number;
