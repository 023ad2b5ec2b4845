-- Each possible marker for an unknown parent among the $odd_cells, by source and parent column (`slot`), with the
-- lowest and highest id of its children. A NULL `cell` stands for the empty cells.
SELECT source, slot, cell, min(id) AS first_child, max(id) AS last_child
FROM $odd_cells
WHERE NOT is_id AND flaw IN ('word', 'empty')
GROUP BY source, slot, cell;
