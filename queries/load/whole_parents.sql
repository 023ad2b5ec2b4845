-- Every parent cell, with pandas' .0 removed.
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
LEFT JOIN famsql_float_columns AS floats ON cells.source = floats.source AND cells.slot = floats.slot;
