-- Private: the attributes' values, except those that mean unknown, such as NA.
-- reads: attributes
-- id: The person's id.
-- attribute: The attribute's name.
-- value: The cell, as text.
-- plain: The value without a final .0, so that 10 and 10.0 compare as equal.
SELECT
    cell.id,
    cell.attribute,
    cell.value,
    CASE WHEN cell.value LIKE '%.0' THEN substr(cell.value, 1, length(cell.value) - 2) ELSE cell.value END AS plain
FROM attributes AS cell
LEFT JOIN famsql_unknown_values AS marker ON cell.attribute = marker.attribute AND cell.value = marker.value
WHERE marker.value IS NULL;
