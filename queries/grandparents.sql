-- One row for each grandchild and grandparent: the links joined to themselves.
-- reads: famsql_with_child_ids, famsql_with_parent_ids
-- grandchild: The grandchild's id.
-- grandparent: The grandparent's id.
SELECT younger.id AS grandchild, older.id AS grandparent
FROM famsql_with_child_ids AS younger
INNER JOIN famsql_with_parent_ids AS older ON younger.parent = older.child
WHERE
    NOT EXISTS (
        SELECT 1 FROM famsql_converging AS converging
        WHERE converging.child = younger.child
    )
UNION ALL
-- A pair repeats only where a child's parents share a parent. Those few children alone pay for DISTINCT.
SELECT DISTINCT younger.id AS grandchild, older.id AS grandparent
FROM famsql_converging AS converging
INNER JOIN famsql_with_child_ids AS younger ON converging.child = younger.child
INNER JOIN famsql_with_parent_ids AS older ON younger.parent = older.child;
