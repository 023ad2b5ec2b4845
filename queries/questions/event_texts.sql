-- The distinct types, dates and places of everyone's events, each beside the name of its column.
SELECT 'event' AS field, event AS text FROM famsql_events
UNION
SELECT 'date' AS field, date AS text FROM famsql_events
WHERE date IS NOT NULL
UNION
SELECT 'place' AS field, place AS text FROM famsql_events
WHERE place IS NOT NULL;
