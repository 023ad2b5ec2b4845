-- Each person's id and known value for one $attribute.
SELECT person.id, cell.value
FROM famsql_values AS cell
INNER JOIN famsql_ids AS person ON cell.person = person.number
WHERE cell.attribute = $attribute AND cell.is_known
ORDER BY person.id, cell.value;
