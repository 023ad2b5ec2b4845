-- The distinct ids that the $cells name. A final .0 is removed, and the other $odd cells, such as markers for an
-- unknown parent, are left out.
SELECT DISTINCT
    CASE WHEN odd.flaw = 'float' THEN substr(cells.cell, 1, length(cells.cell) - 2) ELSE cells.cell END AS id
FROM $cells AS cells
LEFT JOIN $odd AS odd ON cells.cell = odd.cell
WHERE cells.cell IS NOT NULL AND (odd.flaw IS NULL OR odd.flaw = 'float');
