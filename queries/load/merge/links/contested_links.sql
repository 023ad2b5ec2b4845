-- The $merged birth links that compete for a role, because their child has several fathers or several mothers.
WITH crowded AS (
    SELECT child, count(CASE WHEN is_father THEN 1 END) AS fathers, count(CASE WHEN is_mother THEN 1 END) AS mothers
    FROM $merged
    WHERE kind_code = 0
    GROUP BY child
    HAVING count(CASE WHEN is_father THEN 1 END) > 1 OR count(CASE WHEN is_mother THEN 1 END) > 1
),

claims AS (
    SELECT
        link.child,
        link.parent,
        link.is_father AND crowded.fathers > 1 AS as_father,
        link.is_mother AND crowded.mothers > 1 AS as_mother
    FROM $merged AS link
    INNER JOIN crowded ON link.child = crowded.child
    WHERE link.kind_code = 0
)

SELECT child, parent, 'fathers' AS facts FROM claims
WHERE as_father
UNION ALL
SELECT child, parent, 'mothers' AS facts FROM claims
WHERE as_mother;
