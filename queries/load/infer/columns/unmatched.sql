-- The distinct $cells that the id column's cells ($candidates) do not hold as they are written, each with its count.
SELECT cells.cell, count(*) AS times
FROM $cells AS cells
LEFT JOIN $candidates AS candidate ON cells.cell = candidate.id
WHERE candidate.id IS NULL
GROUP BY cells.cell;
