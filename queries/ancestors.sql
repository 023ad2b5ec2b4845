-- One row for each descendant and ancestor, at their nearest generation. A WHERE on this view still
-- computes everyone's ancestors first: for one person, use ancestors_of('id') or descendants_of('id').
-- reads: lineage
-- descendant: The descendant's id.
-- ancestor: The ancestor's id.
-- generation: The length of the shortest line between them; 1 is a parent.
SELECT descendant, ancestor, min(generation) AS generation
FROM lineage
GROUP BY descendant, ancestor;
