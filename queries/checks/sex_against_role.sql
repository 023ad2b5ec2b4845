-- A birth father is recorded as female, or a mother as male.
-- severity: warning
-- applies_to: families
-- reads: famsql_role_links, famsql_people, famsql_ids
SELECT
    parent.id AS person,
    parent.id || CASE facts.sex WHEN 'M' THEN ' is male but the mother of ' ELSE ' is female but the father of ' END
    || min(child.id) AS detail
FROM famsql_role_links AS link
INNER JOIN famsql_people AS facts ON link.parent = facts.number
INNER JOIN famsql_ids AS parent ON link.parent = parent.number
INNER JOIN famsql_ids AS child ON link.child = child.number
WHERE (link.is_father AND facts.sex = 'F') OR (link.is_mother AND facts.sex = 'M')
GROUP BY parent.id, facts.sex;
