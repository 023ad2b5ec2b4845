-- Who is marked as private and, with $of_events, whose birth or death is.
WITH marks AS (
    SELECT id, 'person' AS what, value FROM famsql_restrictions
    UNION ALL
    SELECT person.id, own.event AS what, own.restriction AS value
    FROM famsql_events AS own
    INNER JOIN famsql_ids AS person ON own.person = person.number
    WHERE own.event IN ('birth', 'death') AND $of_events
)

SELECT DISTINCT id, what FROM marks
WHERE lower(value) LIKE '%confidential%' OR lower(value) LIKE '%priva%';
