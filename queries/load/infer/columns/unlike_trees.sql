-- For a table with two pairs of id and parent columns: the first row of the $cells to which the two pairs give
-- different parents.
SELECT child.id_key
FROM $cells AS child
LEFT JOIN $cells AS parent ON child.parent_key = parent.id_key
WHERE
    child.other_parent_key IN (SELECT one.other_key FROM $cells AS one)
    AND (parent.id_key IS NULL OR child.other_parent_key <> parent.other_key)
ORDER BY child.id_key
LIMIT 1;
