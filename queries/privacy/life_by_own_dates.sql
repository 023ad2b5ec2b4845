-- Whether each person has died, and bounds on their birth and death, from their events and the trusted $dates. A death
-- counts if it has no date, or a past date after which the person shows no sign of life. Another event's date does not
-- bound the birth from above if the person was alive more than the $longest_life after it. No death counts that a
-- correction has cleared.
WITH trusted AS (
    SELECT
        own.person,
        own.event IN ('death', 'burial', 'cremation', 'probate') AS is_death,
        own.event IN ('burial', 'cremation', 'probate', 'funeral', 'obituary') AS is_after_death,
        own.event,
        dated.first_day,
        dated.last_day,
        dated.passed_by,
        own.date IS NULL AS is_undated
    FROM famsql_events AS own
    LEFT JOIN $dates AS dated ON own.date = dated.date
    WHERE
        (own.date IS NULL OR dated.date IS NOT NULL)
        AND (
            own.event NOT IN ('death', 'burial', 'cremation', 'probate')
            OR own.person NOT IN (SELECT cleared.person FROM famsql_cleared_deaths AS cleared)
        )
),

-- A child's birth, or a record such as a will, may be dated up to a year after the death.
signs_of_life AS (
    SELECT person, CASE WHEN event = 'birth' THEN first_day ELSE first_day - 366 END AS alive_on FROM trusted
    WHERE NOT is_death AND NOT is_after_death
    UNION ALL
    SELECT link.parent AS person, child.first_day - 366 AS alive_on
    FROM trusted AS child
    INNER JOIN famsql_birth_links AS link ON child.person = link.child
    WHERE child.event = 'birth'
),

last_signs AS (
    SELECT person, max(alive_on) AS alive_on FROM signs_of_life
    GROUP BY person
),

judged AS (
    SELECT
        trusted.*,
        trusted.is_death
        AND coalesce(trusted.passed_by >= seen.alive_on, trusted.passed_by IS NOT NULL) AS is_true_death,
        coalesce(seen.alive_on - trusted.last_day, 0) AS days_lived_after
    FROM trusted
    LEFT JOIN last_signs AS seen ON trusted.person = seen.person
)

SELECT
    person AS number,
    bool_or(is_true_death OR (is_death AND is_undated)) AS has_died,
    max(
        CASE
            WHEN event IN ('birth', 'baptism') THEN first_day
            WHEN NOT is_after_death THEN first_day - $longest_life
        END
    ) AS earliest_birth,
    min(CASE WHEN is_true_death OR (NOT is_death AND days_lived_after <= $longest_life) THEN last_day END)
        AS latest_birth,
    max(CASE WHEN is_true_death THEN last_day END) AS latest_death
FROM judged
GROUP BY person;
