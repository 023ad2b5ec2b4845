-- One row for each grandchild and grandparent: the links joined to themselves.
-- reads: famsql_followed, famsql_ids
-- grandchild: The grandchild's id.
-- grandparent: The grandparent's id.
SELECT DISTINCT grandchild.id AS grandchild, grandparent.id AS grandparent
FROM famsql_followed AS younger
-- The self-join: the parent in one link is the child in another.
INNER JOIN famsql_followed AS older ON younger.parent = older.child
-- Links hold people's numbers, so look up their ids.
INNER JOIN famsql_ids AS grandchild ON younger.child = grandchild.number
INNER JOIN famsql_ids AS grandparent ON older.parent = grandparent.number;
