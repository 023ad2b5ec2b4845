-- The parent cells of the rows whose id is a marker.
SELECT DISTINCT cells.id, cells.parent
FROM famsql_whole_parents AS cells
INNER JOIN famsql_markers AS markers ON cells.marker_set = markers.marker_set AND cells.id = markers.marker
WHERE cells.parent IS NOT NULL;
