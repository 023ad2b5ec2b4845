-- One row for each descendant and ancestor, at their nearest generation. In the shell, a WHERE on this
-- view still computes everyone's ancestors first: for one person, use ancestors_of('id') or descendants_of('id').
-- reads: famsql_followed, famsql_ids
-- descendant: The descendant's id.
-- ancestor: The ancestor's id.
-- generation: The length of the shortest line between them; 1 is a parent.
WITH RECURSIVE walk (descendant, ancestor, generation) AS (
    -- Start with the parents, then keep adding the parents of each ancestor found, up to the last generation.
    SELECT child, parent, 1 FROM famsql_followed
    UNION
    SELECT walk.descendant, link.parent, walk.generation + 1
    FROM walk
    INNER JOIN famsql_followed AS link ON walk.ancestor = link.child
    WHERE walk.generation < $last
),

-- Keep each pair's nearest generation. Grouping people's numbers here is cheaper than grouping the view lineage.
nearest AS (
    SELECT descendant, ancestor, min(generation) AS generation FROM walk
    WHERE generation >= $first
    GROUP BY descendant, ancestor
)

SELECT younger.id AS descendant, elder.id AS ancestor, nearest.generation
FROM nearest
INNER JOIN famsql_ids AS younger ON nearest.descendant = younger.number
INNER JOIN famsql_ids AS elder ON nearest.ancestor = elder.number;
