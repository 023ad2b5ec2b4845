-- The plain links, as person numbers: those $links whose child and parent are both ordinary ids, found in $numbers.
SELECT link.source, child.number AS child, parent.number AS parent
FROM $links AS link
INNER JOIN $numbers AS child ON link.child = child.id
INNER JOIN $numbers AS parent ON link.parent = parent.id;
