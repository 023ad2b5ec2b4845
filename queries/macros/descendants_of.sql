-- One person's descendants, each at their nearest generation. The walk starts from that person.
WITH RECURSIVE walk (descendant, generation) AS (
    SELECT child, 1 FROM famsql_followed
    WHERE parent = $person
    UNION
    SELECT link.child, walk.generation + 1
    FROM walk
    INNER JOIN famsql_followed AS link ON walk.descendant = link.parent
    WHERE walk.generation < $last
)

SELECT descendant, $person AS ancestor, min(generation) AS generation
FROM walk
WHERE generation >= $first
GROUP BY descendant;
