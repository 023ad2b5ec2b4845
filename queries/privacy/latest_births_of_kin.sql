-- Pass the $newest upper bounds on births one step on, to their $kin. Gives the last day on which each relative can
-- have been born, where that is before $long_ago and before the bound already $known. A bound that is before its
-- person's $earliest possible birth is ignored.
WITH passed AS (
    SELECT tie.relative AS number, min(newest.latest_birth + tie.gap) AS latest_birth
    FROM $newest AS newest
    INNER JOIN $kin AS tie ON newest.number = tie.person
    LEFT JOIN $earliest AS bound ON newest.number = bound.number
    WHERE bound.number IS NULL OR bound.earliest_birth <= newest.latest_birth
    GROUP BY tie.relative
),

best AS (
    SELECT number, min(latest_birth) AS latest_birth FROM $known
    GROUP BY number
)

SELECT passed.number, passed.latest_birth
FROM passed
LEFT JOIN best ON passed.number = best.number
LEFT JOIN $earliest AS bound ON passed.number = bound.number
WHERE
    passed.latest_birth < coalesce(best.latest_birth, $long_ago)
    AND (bound.number IS NULL OR bound.earliest_birth <= passed.latest_birth);
