-- Every parent cell. `marker` is set where the cell names nobody.
SELECT whole.*, markers.marker
FROM famsql_whole_parents AS whole
LEFT JOIN famsql_markers AS markers ON whole.marker_set = markers.marker_set AND whole.parent = markers.marker;
