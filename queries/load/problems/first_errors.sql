-- The first $errors of one $rule, and how many there are. Both sides of a contradiction are one error.
SELECT min(detail) AS detail, person, count(*) OVER () AS errors
FROM $errors
WHERE rule = $rule
GROUP BY source, line, person
ORDER BY source, line, person
LIMIT 10;
