-- Parent columns that pandas wrote as floats: every parent ends in .0, and no id of that source does.
WITH candidates AS (
    SELECT DISTINCT source, slot FROM famsql_raw_parents
    WHERE parent LIKE '%.0'
),

float_ids AS (
    SELECT DISTINCT person.source
    FROM famsql_rows AS person
    INNER JOIN candidates ON person.source = candidates.source
    WHERE person.id LIKE '%.0' AND ltrim(person.id, '-0123456789') = '.0'
)

SELECT cells.source, cells.slot
FROM famsql_raw_parents AS cells
INNER JOIN candidates ON cells.source = candidates.source AND cells.slot = candidates.slot
LEFT JOIN famsql_markers AS markers ON cells.marker_set = markers.marker_set AND cells.parent = markers.marker
LEFT JOIN float_ids ON cells.source = float_ids.source
WHERE cells.parent IS NOT NULL AND markers.marker IS NULL AND float_ids.source IS NULL
GROUP BY cells.source, cells.slot
HAVING bool_and(ltrim(cells.parent, '-0123456789') = '.0');
