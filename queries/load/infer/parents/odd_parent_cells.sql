-- Each word among the $odd_cells of each parent column, with the first and last of its children. NULL is an empty cell.
SELECT source, slot, cell, min(id) AS first_child, max(id) AS last_child
FROM $odd_cells
WHERE NOT is_id AND flaw IN ('word', 'empty')
GROUP BY source, slot, cell;
