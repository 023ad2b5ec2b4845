-- The rows of the view ancestors, and everyone with themselves at generation 0. Join facts to its descendant and group
-- by its ancestor, to add up each subtree.
-- reads: ancestors, famsql_ids
-- ancestor: The ancestor's id.
-- descendant: The descendant's id.
-- generation: The length of the shortest line between them; 0 is the person, and 1 is a parent.
SELECT ancestor, descendant, generation FROM ancestors
UNION ALL
SELECT id AS ancestor, id AS descendant, 0 AS generation FROM famsql_ids;
