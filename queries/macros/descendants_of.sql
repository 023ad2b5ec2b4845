-- One person's descendants, each at their nearest generation. The walk starts from that person.
WITH RECURSIVE famsql_start AS (
    -- A macro's argument is pasted in as text. So it is used only once, where it cannot be mistaken for a column.
    SELECT famsql_ids.number, famsql_ids.id
    FROM (SELECT cast($person AS TEXT) AS famsql_id) AS famsql_given
    INNER JOIN famsql_ids ON famsql_given.famsql_id = famsql_ids.id
),

walk (descendant, generation) AS (
    SELECT link.child, 1
    FROM famsql_followed AS link
    WHERE link.parent = (SELECT famsql_start.number FROM famsql_start)
    UNION
    SELECT link.child, walk.generation + 1
    FROM walk
    INNER JOIN famsql_followed AS link ON walk.descendant = link.parent
    WHERE walk.generation < $last
),

nearest AS (
    SELECT descendant, min(generation) AS generation FROM walk
    WHERE generation >= $first
    GROUP BY descendant
)

SELECT younger.id AS descendant, famsql_start.id AS ancestor, nearest.generation
FROM nearest
INNER JOIN famsql_ids AS younger ON nearest.descendant = younger.number
CROSS JOIN famsql_start;
