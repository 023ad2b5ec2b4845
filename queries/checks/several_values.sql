-- Someone has several values of an attribute, so that cell of the view details is NULL.
-- severity: warning
-- reads: famsql_merged_cells, famsql_ids
SELECT
    person.id AS person,
    person.id || ' has several values of ' || cell.attribute || ', such as ' || substr(cell.value, 1, 60) || ' and '
    || substr(cell.other, 1, 60) AS detail
FROM famsql_ids AS person
INNER JOIN famsql_merged_cells AS cell ON person.number = cell.person
WHERE NOT cell.is_single;
