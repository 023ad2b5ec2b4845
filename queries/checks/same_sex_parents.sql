-- Two of someone's birth parents are of one sex.
-- severity: warning
SELECT
    link.child AS person,
    'birth parents ' || min(link.parent) || ' and ' || max(link.parent) || ' are both '
    || CASE parent.sex WHEN 'M' THEN 'male' ELSE 'female' END AS detail
FROM famsql_birth_links AS link
INNER JOIN famsql_people AS parent ON link.parent = parent.id
WHERE parent.sex IS NOT NULL
GROUP BY link.child, parent.sex
HAVING count(*) > 1;
