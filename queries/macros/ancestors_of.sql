-- One person's ancestors, each at their nearest generation. The walk starts from that person.
WITH RECURSIVE famsql_start AS (
    -- A macro's argument is pasted in as text, so it stands once, where no column of ours could capture it.
    SELECT cast($person AS TEXT) AS famsql_id
),

walk (ancestor, generation) AS (
    SELECT link.parent, 1
    FROM famsql_followed AS link
    WHERE link.child = (SELECT famsql_start.famsql_id FROM famsql_start)
    UNION
    SELECT link.parent, walk.generation + 1
    FROM walk
    INNER JOIN famsql_followed AS link ON walk.ancestor = link.child
    WHERE walk.generation < $last
)

SELECT famsql_start.famsql_id AS descendant, walk.ancestor, min(walk.generation) AS generation
FROM walk
CROSS JOIN famsql_start
WHERE walk.generation >= $first
GROUP BY famsql_start.famsql_id, walk.ancestor;
