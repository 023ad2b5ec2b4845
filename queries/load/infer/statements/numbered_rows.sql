-- The $rows, each with the number of its person, or NULL if it is one of the $bad_rows. $numbers maps ids to numbers.
SELECT cells.*, CASE WHEN bad.line IS NULL THEN known.number END AS person
FROM $rows AS cells
LEFT JOIN (SELECT DISTINCT source, line FROM $bad_rows) AS bad ON cells.source = bad.source AND cells.line = bad.line
LEFT JOIN $numbers AS known ON cells.full_id = known.id;
