-- The new rows of famsql_seen_values for the fields that an update corrects among the $claims. $seen has the old rows.
-- If a source that arrives (from $first_new on) has a value that was not seen before, all its values of that field
-- are news since $position. A field that no source fills keeps its rows, but not as news if such a source
-- is being unloaded ($unloads).
WITH corrected AS (
    SELECT DISTINCT person, field, kind_code FROM $claims
    WHERE is_update
),

said AS (
    SELECT claim.person, claim.field, claim.kind_code, claim.value, bool_or(claim.source >= $first_new) AS arrives
    FROM $claims AS claim
    INNER JOIN corrected
        ON claim.person = corrected.person AND claim.field = corrected.field AND claim.kind_code = corrected.kind_code
    WHERE NOT claim.is_update
    GROUP BY claim.person, claim.field, claim.kind_code, claim.value
),

tracked AS (
    SELECT DISTINCT person, field, kind_code FROM $seen
),

compared AS (
    SELECT
        said.*,
        seen.since,
        max(CASE WHEN said.arrives AND seen.person IS NULL AND tracked.person IS NOT NULL THEN 1 ELSE 0 END)
            OVER (PARTITION BY said.person, said.field, said.kind_code) AS has_news
    FROM said
    LEFT JOIN $seen AS seen
        ON
            said.person = seen.person AND said.field = seen.field AND said.kind_code = seen.kind_code
            AND said.value = seen.value
    LEFT JOIN tracked
        ON said.person = tracked.person AND said.field = tracked.field AND said.kind_code = tracked.kind_code
),

unfilled AS (
    SELECT person, field, kind_code FROM corrected
    EXCEPT
    SELECT person, field, kind_code FROM said
)

SELECT person, field, kind_code, value, CASE WHEN has_news = 1 AND arrives THEN $position ELSE since END AS since
FROM compared
UNION ALL
SELECT
    unfilled.person,
    unfilled.field,
    unfilled.kind_code,
    seen.value,
    CASE WHEN NOT $unloads THEN seen.since END AS since
FROM unfilled
LEFT JOIN $seen AS seen
    ON unfilled.person = seen.person AND unfilled.field = seen.field AND unfilled.kind_code = seen.kind_code;
