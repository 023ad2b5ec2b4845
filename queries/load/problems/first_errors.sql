-- The first ten $errors of one $rule, each with their total count. Both sides of a contradiction count as one error.
SELECT min(detail) AS detail, person, count(*) OVER () AS errors
FROM $errors
WHERE rule = $rule
GROUP BY source, line, person
ORDER BY source, line, person
LIMIT 10;
