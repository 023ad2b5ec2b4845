-- What each person's events say of whether they may be alive. The day $long_ago is before any living person's birth.
-- A day between Christ and the $first_sure may be a recent one whose year was cut short.
SELECT
    person AS number,
    bool_or(event IN ('death', 'burial', 'cremation', 'probate')) AS has_died,
    bool_or(event IN ('birth', 'baptism') AND coalesce(first_day >= $long_ago, FALSE)) AS is_recent,
    bool_or(coalesce(last_day < $long_ago AND last_day NOT BETWEEN 1 AND $first_sure, FALSE)) AS was_there_long_ago
FROM famsql_events
GROUP BY person;
