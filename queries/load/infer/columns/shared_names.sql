-- A name that two different rows of one source have for their id, among the distinct $rows.
-- Rows with another `scope`, which is their family and kind of link, are not compared.
SELECT source, id FROM $rows
WHERE id IS NOT NULL
GROUP BY source, scope, id
HAVING count(*) > 1
ORDER BY source, id;
