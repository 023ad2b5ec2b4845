-- Who is marked as private and, with $of_events, which of their events are. The event is NULL for the whole person.
WITH marks AS (
    SELECT id, cast(NULL AS TEXT) AS event, value FROM famsql_restrictions
    UNION ALL
    SELECT person.id, own.event, own.restriction AS value
    FROM famsql_events AS own
    INNER JOIN famsql_ids AS person ON own.person = person.number
    WHERE own.restriction IS NOT NULL AND $of_events
)

SELECT DISTINCT id, event FROM marks
WHERE lower(value) LIKE '%confidential%' OR lower(value) LIKE '%priva%';
