-- The rows in which a parent cell says "self", so that the other parent is both.
SELECT DISTINCT odd.source, odd.line
FROM famsql_odd_cells AS odd
INNER JOIN famsql_markers AS markers ON odd.marker_set = markers.marker_set AND odd.cell = markers.marker
WHERE markers.means_self;
