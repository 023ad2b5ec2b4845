-- The $merged birth links that claim the same role for one child, each as a disagreement with one of its rivals.
WITH claims AS (
    SELECT child, parent, 'fathers' AS facts FROM $merged
    WHERE is_father AND kind_code = 0
    UNION ALL
    SELECT child, parent, 'mothers' AS facts FROM $merged
    WHERE is_mother AND kind_code = 0
),

crowded AS (
    SELECT child, facts FROM claims
    GROUP BY child, facts
    HAVING count(*) > 1
)

SELECT claims.child, claims.parent, claims.facts
FROM claims
INNER JOIN crowded ON claims.child = crowded.child AND claims.facts = crowded.facts;
