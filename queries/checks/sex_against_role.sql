-- A father is recorded as female, or a mother as male.
-- severity: warning
SELECT
    parent.id AS person,
    parent.id || CASE parent.sex WHEN 'M' THEN ' is male but the mother of ' ELSE ' is female but the father of ' END
    || min(link.child) AS detail
FROM famsql_links AS link
INNER JOIN famsql_people AS parent ON link.parent = parent.id
WHERE (link.is_father AND parent.sex = 'F') OR (link.is_mother AND parent.sex = 'M')
GROUP BY parent.id, parent.sex;
