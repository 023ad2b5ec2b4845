-- Every parent cell, with pandas' .0 removed. `marker` is set where the cell means "unknown".
WITH whole AS (
    SELECT
        cells.source,
        cells.line,
        cells.marker_set,
        cells.lists_people,
        cells.may_self,
        cells.family,
        cells.id,
        cells.role,
        cells.kind,
        CASE WHEN floats.slot IS NULL THEN cells.parent ELSE replace(cells.parent, '.0', '') END AS parent
    FROM famsql_raw_parents AS cells
    LEFT JOIN famsql_float_columns AS floats ON cells.source = floats.source AND cells.slot = floats.slot
)

SELECT whole.*, markers.marker
FROM whole
LEFT JOIN famsql_markers AS markers ON whole.marker_set = markers.marker_set AND whole.parent = markers.marker;
