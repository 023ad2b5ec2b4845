-- The ids that two different rows of one source share, among the distinct $rows. Rows are compared only within one
-- `scope`, which is their family and kind of link.
SELECT source, id FROM $rows
WHERE id IS NOT NULL
GROUP BY source, scope, id
HAVING count(*) > 1
ORDER BY source, id;
