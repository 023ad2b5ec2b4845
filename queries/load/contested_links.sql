-- Birth links that claim the same role for one child, each with one of its rivals.
WITH claims AS (
    SELECT child, parent, 'father' AS role FROM famsql_links
    WHERE is_father AND kind_code = 0 AND child <> parent
    UNION ALL
    SELECT child, parent, 'mother' AS role FROM famsql_links
    WHERE is_mother AND kind_code = 0 AND child <> parent
),

crowded AS (
    SELECT child, role FROM claims
    GROUP BY child, role
    HAVING count(*) > 1
),

contested AS (
    SELECT
        claims.child,
        claims.parent,
        claims.role,
        min(claims.parent) OVER (PARTITION BY claims.child, claims.role) AS lowest,
        max(claims.parent) OVER (PARTITION BY claims.child, claims.role) AS highest
    FROM claims
    INNER JOIN crowded ON claims.child = crowded.child AND claims.role = crowded.role
)

SELECT child, parent, role, CASE WHEN parent = lowest THEN highest ELSE lowest END AS rival FROM contested;
