-- The view `parents`, but with both roles for every selfing: two identical rows would load as one link.
WITH roleless AS (
    SELECT child, parent FROM famsql_links
    WHERE selfed AND NOT is_father AND NOT is_mother
)

SELECT parents.child, parents.parent, parents.role, parents.kind
FROM parents
LEFT JOIN roleless ON parents.child = roleless.child AND parents.parent = roleless.parent
WHERE roleless.child IS NULL
UNION ALL
SELECT link.child, link.parent, roles.role, kinds.kind
FROM famsql_links AS link
INNER JOIN famsql_kinds AS kinds ON link.kind_code = kinds.kind_code
CROSS JOIN (
    SELECT 'father' AS role
    UNION ALL
    SELECT 'mother' AS role
) AS roles
WHERE link.selfed AND NOT link.is_father AND NOT link.is_mother;
