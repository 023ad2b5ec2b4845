-- One row for each distinct distance between a descendant and an ancestor. In the shell, a WHERE on this
-- view still computes everyone's lines first: for one person, use ancestors_of('id') or descendants_of('id').
-- reads: famsql_followed, famsql_ids
-- descendant: The descendant's id.
-- ancestor: The ancestor's id.
-- generation: The length of a line between them; 1 is a parent.
WITH RECURSIVE walk (descendant, ancestor, generation) AS (
    SELECT child, parent, 1 FROM famsql_followed
    -- UNION keeps one row for each distance, however many paths have that length.
    UNION
    SELECT walk.descendant, link.parent, walk.generation + 1
    FROM walk
    INNER JOIN famsql_followed AS link ON walk.ancestor = link.child
)

SELECT descendant.id AS descendant, ancestor.id AS ancestor, walk.generation
FROM walk
INNER JOIN famsql_ids AS descendant ON walk.descendant = descendant.number
INNER JOIN famsql_ids AS ancestor ON walk.ancestor = ancestor.number;
