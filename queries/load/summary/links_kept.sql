-- How many of the links from before a change ($earlier) are still there after it ($later). A link that is selfed in
-- both, so that its parent is father and mother, counts twice.
SELECT coalesce(sum(CASE WHEN link.selfed AND before.selfed THEN 2 ELSE 1 END), 0) AS links
FROM $later AS link
INNER JOIN $earlier AS before ON link.child = before.child AND link.parent = before.parent;
