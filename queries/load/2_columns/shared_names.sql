-- A name that two different rows of one source have for their id, among the distinct $rows.
SELECT source, id FROM $rows
WHERE id IS NOT NULL
GROUP BY source, family, id
HAVING count(*) > 1
ORDER BY source, id;
