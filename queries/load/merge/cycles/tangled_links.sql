-- The numbers of the same links.
SELECT link.child, link.parent
FROM famsql_followed AS link
INNER JOIN $tangles AS child ON link.child = child.number
INNER JOIN $tangles AS parent ON link.parent = parent.number
WHERE child.tangle = parent.tangle;
