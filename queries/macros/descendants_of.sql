-- One person's descendants, each at their nearest generation. The walk starts from that person.
WITH RECURSIVE famsql_start AS (
    -- A macro's argument is pasted in as text, so it stands once, where no column of ours could capture it.
    SELECT cast($person AS TEXT) AS famsql_id
),

walk (descendant, generation) AS (
    SELECT link.child, 1
    FROM famsql_followed AS link
    WHERE link.parent = (SELECT famsql_start.famsql_id FROM famsql_start)
    UNION
    SELECT link.child, walk.generation + 1
    FROM walk
    INNER JOIN famsql_followed AS link ON walk.descendant = link.parent
    WHERE walk.generation < $last
)

SELECT walk.descendant, famsql_start.famsql_id AS ancestor, min(walk.generation) AS generation
FROM walk
CROSS JOIN famsql_start
WHERE walk.generation >= $first
GROUP BY famsql_start.famsql_id, walk.descendant;
