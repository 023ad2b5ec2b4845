-- Private: the attribute values that the view details shows, still as text and one to a row.
-- reads: famsql_known_values
-- id: The person's id.
-- place: The position of the value's column among the attributes, from 0.
-- value: The value, as text.
SELECT cell.id, col.place, cell.value
FROM famsql_known_values AS cell
INNER JOIN famsql_detail_places AS col ON cell.attribute = col.attribute;
