-- Private: the cells of the view details, still as text.
-- reads: famsql_known_values
-- id: The person's id.
-- place: The column's place among the attributes, from 0.
-- value: The cell.
SELECT cell.id, col.place, cell.value
FROM famsql_known_values AS cell
INNER JOIN famsql_detail_places AS col ON cell.attribute = col.attribute;
