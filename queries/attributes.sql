-- One row for each filled cell in the other named columns of a person table.
-- reads: famsql_values, famsql_ids
-- id: The person's id.
-- attribute: The column's name.
-- value: The cell, as text.
SELECT person.id, cell.attribute, cell.value
FROM famsql_values AS cell
INNER JOIN famsql_ids AS person ON cell.person = person.number;
