-- The distinct $cells that the id column's cells ($candidates) do not hold as they are written, and NULL if they hold
-- any.
SELECT DISTINCT CASE WHEN candidate.id IS NULL THEN cells.cell END AS cell
FROM $cells AS cells
LEFT JOIN $candidates AS candidate ON cells.cell = candidate.id
WHERE cells.cell IS NOT NULL;
