-- The $links both of whose ids are among the $numbers.
SELECT link.source, child.number AS child, parent.number AS parent
FROM $links AS link
INNER JOIN $numbers AS child ON link.child = child.id
INNER JOIN $numbers AS parent ON link.parent = parent.id;
