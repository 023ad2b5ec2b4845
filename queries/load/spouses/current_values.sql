-- Everyone's values of the attributes with these $titles, as updates and edits have left them.
SELECT person.id, cell.attribute, cell.value
FROM famsql_values AS cell
INNER JOIN famsql_ids AS person ON cell.person = person.number
WHERE cell.attribute IN (SELECT named.title FROM $titles AS named);
