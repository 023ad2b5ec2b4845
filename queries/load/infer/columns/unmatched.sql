-- The distinct $cells that the id column's cells ($candidates) do not hold as they are written, each with its count.
-- With a join, SQLite would compare every pair of them, and with NOT IN, Spark would.
SELECT cells.cell, count(*) AS times
FROM $cells AS cells
WHERE NOT coalesce(cells.cell IN (SELECT candidate.id FROM $candidates AS candidate), FALSE)
GROUP BY cells.cell;
