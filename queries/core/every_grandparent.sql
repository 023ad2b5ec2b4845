-- The rows of the view grandparents, sooner. The $younger links have their child's id, and the $older their parent's.
SELECT younger.id AS grandchild, older.id AS grandparent
FROM $younger AS younger
INNER JOIN $older AS older ON younger.parent = older.child
WHERE
    NOT EXISTS (
        SELECT 1 FROM $converging AS converging
        WHERE converging.child = younger.child
    )
UNION ALL
-- A pair repeats only where a child's parents share a parent. Those few $converging children alone pay for DISTINCT.
SELECT DISTINCT younger.id AS grandchild, older.id AS grandparent
FROM $converging AS converging
INNER JOIN $younger AS younger ON converging.child = younger.child
INNER JOIN $older AS older ON younger.parent = older.child;
