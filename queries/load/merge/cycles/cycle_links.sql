-- The links that lie on a cycle, as numbers: the followed links within one of the strongly connected $components.
SELECT link.child, link.parent
FROM famsql_followed AS link
INNER JOIN $components AS child ON link.child = child.number
INNER JOIN $components AS parent ON link.parent = parent.number
WHERE child.component = parent.component;
