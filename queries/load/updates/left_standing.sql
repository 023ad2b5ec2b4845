-- The $empty cells of new updates that erase nothing, although a value stands there among the $ranked claims.
SELECT DISTINCT cell.person, cell.source, cell.field
FROM $empty AS cell
INNER JOIN $ranked AS claim ON cell.person = claim.person AND cell.field = claim.field
WHERE NOT (cell.erases OR claim.is_replaced) AND claim.kind_code = 0 AND claim.value <> '';
