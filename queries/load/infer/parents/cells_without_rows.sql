-- The cells among the $parents of the $sources whose own parents no row states, given the ids $with_rows.
SELECT DISTINCT cells.source, cells.parent
FROM $parents AS cells
INNER JOIN $sources AS chosen ON cells.source = chosen.source
LEFT JOIN $with_rows AS person ON cells.parent = person.id
WHERE cells.parent IS NOT NULL AND NOT coalesce(person.has_parent_cell, FALSE);
