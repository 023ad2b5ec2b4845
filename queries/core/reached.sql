-- The $chosen people and everyone within $last steps of them, each with their fewest steps. A step follows one of the
-- $links from `here` to `onward`. $step is 1, or 0 to count nothing, so that the recursion meets each person only once.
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
