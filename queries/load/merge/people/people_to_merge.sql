-- The people whose attributes cannot be read from one row. $rows has the table's `number` for each row with attributes.
-- They have a row in a table that is not direct, or $several rows with a column for the same attribute.
SELECT person FROM $rows
WHERE NOT is_direct
UNION
SELECT own.person
FROM $rows AS own
INNER JOIN $several AS several ON own.person = several.person
INNER JOIN famsql_attribute_columns AS col ON own.number = col.number
GROUP BY own.person, col.attribute
HAVING count(*) > 1;
