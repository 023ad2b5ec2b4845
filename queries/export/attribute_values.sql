-- Each person's id and known value for one $attribute.
SELECT person.id, cell.value
FROM (
    SELECT person, value FROM famsql_values
    WHERE attribute = $attribute AND is_known
) AS cell
INNER JOIN famsql_ids AS person ON cell.person = person.number
ORDER BY person.id, cell.value;
