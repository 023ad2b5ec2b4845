-- A disagreement for each of the $current attributes that has two values for one person. 10 and 10.0 count as one.
SELECT person, 'values of ' || attribute AS facts, min(value) AS one, max(value) AS other, attribute
FROM $current
WHERE is_fact
GROUP BY person, attribute
HAVING count(DISTINCT $comparable) > 1;
