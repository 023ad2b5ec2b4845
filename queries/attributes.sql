-- One row for each filled cell in the other named columns of a person table.
-- id: The person's id.
-- attribute: The column's name.
-- value: The cell, as text.
SELECT id, attribute, value FROM famsql_attributes;
