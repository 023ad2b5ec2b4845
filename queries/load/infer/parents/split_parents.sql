-- The $parents, with compound cells divided into their $parts. Where a part has no `cross_id`, it is one of the row's
-- parents in the cell's place. Otherwise the cell stays, and the part is a parent of that cross.
WITH divided AS (
    SELECT DISTINCT source, cell FROM $parts
    WHERE cross_id IS NULL
)

SELECT cells.*
FROM $parents AS cells
LEFT JOIN divided ON cells.source = divided.source AND cells.parent = divided.cell
WHERE divided.cell IS NULL
UNION ALL
SELECT
    cells.source,
    cells.line,
    cells.is_format_1,
    cells.lists_people,
    cells.family,
    cells.id,
    cells.slot,
    part.part AS parent,
    cells.role,
    cells.kind,
    TRUE AS may_self
FROM $parents AS cells
INNER JOIN $parts AS part ON cells.source = part.source AND cells.parent = part.cell
WHERE part.cross_id IS NULL
UNION ALL
SELECT DISTINCT
    cells.source,
    cells.line,
    cells.is_format_1,
    FALSE AS lists_people,
    cells.family,
    part.cross_id AS id,
    -1 - part.place AS slot,
    part.part AS parent,
    cast(NULL AS TEXT) AS role,
    cast(NULL AS TEXT) AS kind,
    TRUE AS may_self
FROM $parents AS cells
INNER JOIN $parts AS part ON cells.source = part.source AND cells.parent = part.cell
WHERE part.cross_id IS NOT NULL;
