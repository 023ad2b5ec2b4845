-- How many of the $earlier links are among the $later. Selfing counts twice.
SELECT coalesce(sum(CASE WHEN link.selfed AND before.selfed THEN 2 ELSE 1 END), 0) AS links
FROM $later AS link
INNER JOIN $earlier AS before ON link.child = before.child AND link.parent = before.parent;
