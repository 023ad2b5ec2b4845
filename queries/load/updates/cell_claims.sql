-- Claims like those of with_ranks.sql for the parent $cells as they were written. A word such as WILD or -3 states no
-- link, and this lets news of one end an earlier update's word. The field is `cell:` and the column's role.
SELECT
    cell.person,
    cell.source,
    'cell:' || coalesce(cell.role, 'parent') AS field,
    0 AS kind_code,
    cell.word AS value,
    cell.word AS shown,
    place.position,
    place.is_update
FROM $cells AS cell
INNER JOIN $ranks AS place ON cell.source = place.source;
