-- Everyone's ancestors from generation $first to $last. Unlike a WHERE on the view, it stops there.
WITH RECURSIVE walk (descendant, ancestor, generation) AS (
    SELECT child, parent, 1 FROM famsql_followed
    UNION
    SELECT walk.descendant, link.parent, walk.generation + 1
    FROM walk
    INNER JOIN famsql_followed AS link ON walk.ancestor = link.child
    WHERE walk.generation < $last
),

nearest AS (
    SELECT descendant, ancestor, min(generation) AS generation FROM walk
    WHERE generation >= $first
    GROUP BY descendant, ancestor
)

SELECT younger.id AS descendant, elder.id AS ancestor, nearest.generation
FROM nearest
INNER JOIN famsql_ids AS younger ON nearest.descendant = younger.number
INNER JOIN famsql_ids AS elder ON nearest.ancestor = elder.number;
