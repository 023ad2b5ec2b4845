-- The rows of the $cells that are child and parent by one pair of key columns, but not by the other.
WITH by_key AS (
    SELECT child.id_key AS child, parent.id_key AS parent
    FROM $cells AS child
    INNER JOIN $cells AS parent ON child.parent_key = parent.id_key
),

by_other_key AS (
    SELECT child.id_key AS child, parent.id_key AS parent
    FROM $cells AS child
    INNER JOIN $cells AS parent ON child.other_parent_key = parent.other_key
),

either AS (
    SELECT DISTINCT child, parent FROM by_key
    UNION ALL
    SELECT DISTINCT child, parent FROM by_other_key
)

SELECT child FROM either
GROUP BY child, parent
HAVING count(*) = 1
ORDER BY child
LIMIT 1;
