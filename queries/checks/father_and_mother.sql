-- Someone is a father in one link and a mother in another, which is normal in plants.
-- severity: warning
-- applies_to: families
-- reads: famsql_role_links, famsql_ids
WITH both_roles AS (
    SELECT parent FROM famsql_role_links
    WHERE is_father OR is_mother
    GROUP BY parent
    HAVING bool_or(is_father) AND bool_or(is_mother)
)

SELECT
    parent.id AS person,
    parent.id || ' is the father of ' || min(CASE WHEN link.is_father THEN child.id END)
    || ' and the mother of ' || min(CASE WHEN link.is_mother THEN child.id END) AS detail
FROM both_roles
INNER JOIN famsql_role_links AS link ON both_roles.parent = link.parent
INNER JOIN famsql_ids AS parent ON link.parent = parent.number
INNER JOIN famsql_ids AS child ON link.child = child.number
GROUP BY parent.id;
