-- Each of the people in $starts with everyone whom the $links lead to, once for each distance. A link leads from `here`
-- to `onward`, so the walk may go up or $down. Generation 0 is the person themselves.
WITH RECURSIVE walk (origin, reached, generation) AS (
    SELECT number, number AS reached, 0 FROM $starts
    UNION
    SELECT walk.origin, link.onward, walk.generation + 1
    FROM walk
    INNER JOIN $links AS link ON walk.reached = link.here
)

SELECT
    CASE WHEN $down THEN reached ELSE origin END AS descendant,
    CASE WHEN $down THEN origin ELSE reached END AS ancestor,
    generation
FROM walk;
