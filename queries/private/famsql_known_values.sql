-- Private: the attributes' values, but for NA and its kind.
-- reads: attributes
-- id: The person's id.
-- attribute: The attribute's name.
-- value: The cell, as text.
SELECT cell.id, cell.attribute, cell.value
FROM attributes AS cell
LEFT JOIN famsql_unknown_values AS marker ON cell.attribute = marker.attribute AND cell.value = marker.value
WHERE marker.value IS NULL;
