-- The new rows of famsql_seen_values for the fields that an update corrects among the $claims. $seen has the old rows.
-- If a source that arrives (from $first_new on) has a value that was not seen before, all its values of that field are
-- news since $position. But a value with which it only catches up with an update is as old as that update.
-- A field that no source fills keeps its rows, unless the last update erased it too. They stop being news if a source
-- is being unloaded ($unloads).
WITH corrected AS (
    SELECT person, field, kind_code, max(position) = max(CASE WHEN value = '' THEN position ELSE 0 END) AS is_erased
    FROM $claims
    WHERE is_update
    GROUP BY person, field, kind_code
),

tracked AS (
    SELECT person, field, kind_code, coalesce(max(since), 0) AS since FROM $seen
    GROUP BY person, field, kind_code
),

valued AS (
    SELECT
        claim.person,
        claim.field,
        claim.kind_code,
        claim.value,
        bool_or(NOT claim.is_update) AS is_said,
        bool_or(NOT claim.is_update AND claim.source >= $first_new) AS arrives,
        count(tracked.person) > 0 AS is_tracked,
        min(CASE WHEN claim.is_update AND claim.position > tracked.since THEN claim.position END) AS caught_up
    FROM $claims AS claim
    INNER JOIN corrected
        ON claim.person = corrected.person AND claim.field = corrected.field AND claim.kind_code = corrected.kind_code
    LEFT JOIN tracked
        ON claim.person = tracked.person AND claim.field = tracked.field AND claim.kind_code = tracked.kind_code
    GROUP BY claim.person, claim.field, claim.kind_code, claim.value
),

said AS (
    SELECT
        valued.*,
        seen.since,
        max(
            CASE
                WHEN valued.arrives AND valued.is_tracked AND seen.person IS NULL
                    THEN coalesce(valued.caught_up, $position)
            END
        ) OVER (PARTITION BY valued.person, valued.field, valued.kind_code) AS news
    FROM valued
    LEFT JOIN $seen AS seen
        ON
            valued.person = seen.person AND valued.field = seen.field AND valued.kind_code = seen.kind_code
            AND valued.value = seen.value
    WHERE valued.is_said
)

SELECT person, field, kind_code, value, coalesce(CASE WHEN arrives THEN news END, since) AS since FROM said
UNION ALL
SELECT DISTINCT
    corrected.person,
    corrected.field,
    corrected.kind_code,
    CASE WHEN NOT corrected.is_erased THEN seen.value END AS value,
    CASE WHEN NOT $unloads THEN seen.since END AS since
FROM corrected
LEFT JOIN said
    ON corrected.person = said.person AND corrected.field = said.field AND corrected.kind_code = said.kind_code
LEFT JOIN $seen AS seen
    ON corrected.person = seen.person AND corrected.field = seen.field AND corrected.kind_code = seen.kind_code
WHERE said.person IS NULL;
