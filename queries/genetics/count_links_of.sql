-- How many links the $chosen people have to their parents. A parent who is both father and mother (selfed) counts
-- twice.
SELECT coalesce(sum(CASE WHEN link.selfed THEN 2 ELSE 1 END), 0) AS links FROM famsql_links AS link
WHERE link.child IN (SELECT one.number FROM $chosen AS one);
