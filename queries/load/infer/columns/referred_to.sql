-- The people whom the $cells name, less the $odd ones that mark nobody.
SELECT DISTINCT
    CASE WHEN odd.flaw = 'float' THEN substr(cells.cell, 1, length(cells.cell) - 2) ELSE cells.cell END AS id
FROM $cells AS cells
LEFT JOIN $odd AS odd ON cells.cell = odd.cell
WHERE cells.cell IS NOT NULL AND (odd.flaw IS NULL OR odd.flaw = 'float');
