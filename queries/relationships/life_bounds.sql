-- For the $chosen people, the first day on which each may have been born, and the last on which they may have died.
SELECT
    person.id,
    coalesce(
        min(CASE WHEN own.event = 'birth' THEN own.first_day END),
        min(CASE WHEN own.event = 'baptism' THEN own.first_day END)
    ) AS born,
    min(CASE WHEN own.event IN ('death', 'burial', 'cremation') THEN own.last_day END) AS died
FROM famsql_events AS own
INNER JOIN $chosen AS person ON own.person = person.number
GROUP BY person.id;
