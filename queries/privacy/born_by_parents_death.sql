-- The children who must have been born before $long_ago, because a birth parent died over a year before it, by the
-- parent's $own dates. A death is ignored if it is too early for the $earliest possible birth of any of their children.
WITH children AS (
    SELECT
        link.child,
        dead.latest_death + 366 AS latest_birth,
        max(bound.earliest_birth) OVER (PARTITION BY link.parent) AS earliest_last_birth
    FROM famsql_birth_links AS link
    INNER JOIN $own AS dead ON link.parent = dead.number
    LEFT JOIN $earliest AS bound ON link.child = bound.number
    WHERE dead.latest_death + 366 < $long_ago
)

SELECT child AS number, latest_birth FROM children
WHERE earliest_last_birth IS NULL OR earliest_last_birth <= latest_birth;
