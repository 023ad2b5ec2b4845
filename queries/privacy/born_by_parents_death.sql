-- The children who were born before $long_ago, because a birth parent's $own death was over a year before that.
-- A death that is too early for the $earliest birth of the parent or of any of their children is not believed.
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
