-- Private: the merged values that the view details shows, still as text and one to a row.
-- reads: famsql_merged_cells
-- person: The person's number.
-- attribute: The attribute's name.
-- place: The position of the value's column among the attributes, from 0.
-- value: The value, as text.
SELECT cell.person, cell.attribute, col.place, cell.value
FROM famsql_merged_cells AS cell
INNER JOIN famsql_detail_places AS col ON cell.attribute = col.attribute
WHERE cell.is_single;
