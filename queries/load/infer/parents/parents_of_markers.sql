-- The $parents cells of the rows whose own id is one of the $markers, the words for an unknown parent.
SELECT DISTINCT cells.id, cells.parent
FROM $parents AS cells
INNER JOIN $markers AS marker ON cells.source = marker.source AND cells.id = marker.word
WHERE cells.parent IS NOT NULL;
