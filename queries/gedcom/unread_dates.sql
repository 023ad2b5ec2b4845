-- The text of each event date that the load could not read, with the id of its person.
SELECT DISTINCT person.id, own.date
FROM famsql_events AS own
INNER JOIN famsql_ids AS person ON own.person = person.number
WHERE own.date IS NOT NULL AND own.first_day IS NULL AND own.last_day IS NULL;
