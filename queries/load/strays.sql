-- The people referred to whom the column $slot does not hold.
SELECT id FROM famsql_referred_to
EXCEPT
SELECT CASE WHEN cell LIKE '%.0' THEN substr(cell, 1, length(cell) - 2) ELSE cell END AS id
FROM famsql_candidates
WHERE slot = $slot;
