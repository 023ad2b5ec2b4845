-- The ids of the child and the parent of each of the stated $links.
SELECT child.id AS child, parent.id AS parent
FROM $links AS link
INNER JOIN famsql_ids AS child ON link.child = child.number
INNER JOIN famsql_ids AS parent ON link.parent = parent.number;
