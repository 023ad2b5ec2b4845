-- The parent cells of the chosen $sources that may be compound: those among the $parents whose text has no row with a
-- parent cell of its own. $with_rows comes from ids_with_rows.sql.
SELECT DISTINCT cells.source, cells.parent
FROM $parents AS cells
INNER JOIN $sources AS chosen ON cells.source = chosen.source
LEFT JOIN $with_rows AS person ON cells.parent = person.id
WHERE cells.parent IS NOT NULL AND NOT coalesce(person.has_parent_cell, FALSE);
