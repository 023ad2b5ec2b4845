-- The rows in which a parent cell says "self". It is one of the $odd_cells, and the $markers say what it means.
SELECT DISTINCT odd.source, odd.line
FROM $odd_cells AS odd
INNER JOIN $markers AS marker ON odd.source = marker.source AND odd.cell = marker.word
WHERE marker.means_self;
