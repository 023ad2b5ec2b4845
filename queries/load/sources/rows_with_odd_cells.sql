-- The $links that must be stored as text: those with an empty or $odd cell (see odd_cells.sql), and the last row of
-- each source, which may be a total.
WITH last_rows AS (
    SELECT source, max(line) AS line FROM $links
    GROUP BY source
)

SELECT link.source, link.line, link.child, link.parent
FROM $links AS link
LEFT JOIN $odd AS odd_child ON link.child = odd_child.cell
LEFT JOIN $odd AS odd_parent ON link.parent = odd_parent.cell
LEFT JOIN last_rows ON link.source = last_rows.source AND link.line = last_rows.line
WHERE
    link.child IS NULL
    OR link.parent IS NULL
    OR odd_child.cell IS NOT NULL
    OR odd_parent.cell IS NOT NULL
    OR last_rows.line IS NOT NULL;
