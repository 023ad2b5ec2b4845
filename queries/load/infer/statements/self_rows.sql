-- The rows in which one of the $odd_cells says "self", according to the $markers.
SELECT DISTINCT odd.source, odd.line
FROM $odd_cells AS odd
INNER JOIN $markers AS marker ON odd.source = marker.source AND odd.cell = marker.word
WHERE marker.means_self;
