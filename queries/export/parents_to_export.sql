-- The view `parents`, but with both roles for every selfing: two identical rows would load as one link.
WITH roleless AS (
    SELECT child.id AS child, parent.id AS parent
    FROM famsql_links AS link
    INNER JOIN famsql_ids AS child ON link.child = child.number
    INNER JOIN famsql_ids AS parent ON link.parent = parent.number
    WHERE link.selfed AND NOT link.is_father AND NOT link.is_mother
),

marked AS (
    SELECT parents.child, parents.parent, parents.role, parents.kind, roleless.child IS NOT NULL AS needs_roles
    FROM parents
    LEFT JOIN roleless ON parents.child = roleless.child AND parents.parent = roleless.parent
)

SELECT child, parent, role, kind FROM marked
WHERE NOT needs_roles
UNION ALL
SELECT DISTINCT marked.child, marked.parent, roles.role, marked.kind
FROM marked
CROSS JOIN (
    SELECT 'father' AS role
    UNION ALL
    SELECT 'mother' AS role
) AS roles
WHERE marked.needs_roles;
