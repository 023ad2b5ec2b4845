-- One person's ancestors, each at their nearest generation. The walk starts from that person.
WITH RECURSIVE walk (ancestor, generation) AS (
    SELECT parent, 1 FROM famsql_followed
    WHERE child = $person
    UNION
    SELECT link.parent, walk.generation + 1
    FROM walk
    INNER JOIN famsql_followed AS link ON walk.ancestor = link.child
    WHERE walk.generation < $last
)

SELECT $person AS descendant, ancestor, min(generation) AS generation
FROM walk
WHERE generation >= $first
GROUP BY ancestor;
