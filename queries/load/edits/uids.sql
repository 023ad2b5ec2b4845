-- The id and UID of each person who has an attribute called UID or _UID among the $values.
SELECT known.id, cell.value
FROM $values AS cell
INNER JOIN famsql_ids AS known ON cell.person = known.number
WHERE cell.is_known AND lower(cell.attribute) IN ('uid', '_uid');
