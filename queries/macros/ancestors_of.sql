-- One person's ancestors, each at their nearest generation. The walk starts from that person.
WITH RECURSIVE famsql_start AS (
    -- A macro's argument is pasted in as text. So it is used only once, where it cannot be mistaken for a column.
    SELECT famsql_ids.number, famsql_ids.id
    FROM (SELECT cast($person AS TEXT) AS famsql_id) AS famsql_given
    INNER JOIN famsql_ids ON famsql_given.famsql_id = famsql_ids.id
),

walk (ancestor, generation) AS (
    SELECT link.parent, 1
    FROM famsql_followed AS link
    WHERE link.child = (SELECT famsql_start.number FROM famsql_start)
    UNION
    SELECT link.parent, walk.generation + 1
    FROM walk
    INNER JOIN famsql_followed AS link ON walk.ancestor = link.child
    WHERE walk.generation < $last
),

nearest AS (
    SELECT ancestor, min(generation) AS generation FROM walk
    WHERE generation >= $first
    GROUP BY ancestor
)

SELECT famsql_start.id AS descendant, elder.id AS ancestor, nearest.generation
FROM nearest
INNER JOIN famsql_ids AS elder ON nearest.ancestor = elder.number
CROSS JOIN famsql_start;
