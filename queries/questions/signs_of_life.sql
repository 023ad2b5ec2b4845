-- What each person's events say of whether they may be alive. The day $long_ago is before any living person's birth.
SELECT
    person AS number,
    bool_or(event IN ('death', 'burial', 'cremation', 'probate')) AS has_died,
    bool_or(event = 'birth' AND coalesce(first_day >= $long_ago, FALSE)) AS is_recent,
    bool_or(coalesce(last_day < $long_ago, FALSE)) AS was_there_long_ago
FROM famsql_events
GROUP BY person;
