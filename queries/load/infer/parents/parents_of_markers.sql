-- The cells among the $parents whose row has one of the $markers for its id.
SELECT DISTINCT cells.id, cells.parent
FROM $parents AS cells
INNER JOIN $markers AS marker ON cells.source = marker.source AND cells.id = marker.word
WHERE cells.parent IS NOT NULL;
