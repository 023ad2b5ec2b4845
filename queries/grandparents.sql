-- One row for each grandchild and grandparent: the links joined to themselves.
-- grandchild: The grandchild's id.
-- grandparent: The grandparent's id.
SELECT DISTINCT younger.child AS grandchild, older.parent AS grandparent
FROM famsql_followed AS younger
INNER JOIN famsql_followed AS older ON younger.parent = older.child;
