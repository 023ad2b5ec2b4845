-- A row of the $cells whose parent by the other pair of key columns is not its parent by the first pair.
SELECT child.id_key
FROM $cells AS child
LEFT JOIN $cells AS parent ON child.parent_key = parent.id_key
WHERE
    child.other_parent_key IN (SELECT one.other_key FROM $cells AS one)
    AND (parent.id_key IS NULL OR child.other_parent_key <> parent.other_key)
ORDER BY child.id_key
LIMIT 1;
