-- The distinct types, dates and places of everyone's events, each beside the name of its field.
SELECT CASE WHEN partner IS NULL THEN 'event without partner' ELSE 'event' END AS field, event AS text
FROM famsql_events
UNION
SELECT 'date' AS field, date AS text FROM famsql_events
WHERE date IS NOT NULL
UNION
SELECT 'place' AS field, place AS text FROM famsql_events
WHERE place IS NOT NULL;
