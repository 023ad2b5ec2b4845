-- The filled $cells of other columns, under their $titles.
SELECT cell.source, cell.full_id AS id, coalesce(cell.title, titled.title) AS attribute, cell.value, cell.of_person
FROM $cells AS cell
LEFT JOIN $titles AS titled ON cell.source = titled.source AND cell.slot = titled.slot
WHERE cell.value IS NOT NULL;
