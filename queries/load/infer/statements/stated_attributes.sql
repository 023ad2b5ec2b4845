-- One row for each filled attribute cell among the $cells, with its person's full id and its column's title.
SELECT cell.source, cell.full_id AS id, coalesce(cell.title, titled.title) AS attribute, cell.value, cell.of_person
FROM $cells AS cell
LEFT JOIN $titles AS titled ON cell.source = titled.source AND cell.slot = titled.slot
WHERE cell.value IS NOT NULL;
