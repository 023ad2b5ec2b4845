-- Everyone's dates of birth and death, the best last: the most exact of them, or failing that a baptism, which may be a
-- year after the birth, or a burial.
SELECT person, is_birth, year, first_day, last_day
FROM (
    SELECT person, event = 'birth' AS is_birth, year, first_day, last_day, 1 AS is_stated FROM famsql_vitals
    UNION ALL
    SELECT
        person,
        event = 'baptism' AS is_birth,
        NULL AS year,
        first_day - CASE WHEN event = 'baptism' THEN 365 ELSE 30 END AS first_day,
        last_day,
        0 AS is_stated
    FROM famsql_events
    WHERE event IN ('baptism', 'burial') AND coalesce(first_day, last_day) IS NOT NULL
) AS dated
ORDER BY is_stated ASC, last_day - first_day DESC NULLS FIRST, first_day ASC NULLS FIRST, last_day ASC NULLS FIRST;
