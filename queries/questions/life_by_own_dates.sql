-- What each person's own events say of their life, given the $dates that can be trusted. A death counts if it has no
-- date, or such a date that is not after $today. No event of a life is more than the $longest_life after its birth.
WITH trusted AS (
    SELECT
        own.person,
        own.event IN ('death', 'burial', 'cremation', 'probate') AS is_death,
        own.event IN ('burial', 'cremation', 'probate') AS is_after_death,
        own.event IN ('birth', 'baptism') AS is_birth,
        dated.first_day,
        dated.last_day
    FROM famsql_events AS own
    LEFT JOIN $dates AS dated ON own.date = dated.date
    WHERE own.date IS NULL OR dated.date IS NOT NULL
)

SELECT
    person AS number,
    bool_or(is_death AND coalesce(first_day <= $today, TRUE)) AS has_died,
    max(CASE WHEN is_birth THEN first_day WHEN NOT is_after_death THEN first_day - $longest_life END) AS earliest_birth,
    min(last_day) AS latest_birth,
    max(CASE WHEN is_death THEN last_day END) AS latest_death
FROM trusted
GROUP BY person;
