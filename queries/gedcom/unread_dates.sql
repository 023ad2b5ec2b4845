-- Everyone's dates that the load could not read.
SELECT DISTINCT person.id, own.date
FROM famsql_events AS own
INNER JOIN famsql_ids AS person ON own.person = person.number
WHERE own.date IS NOT NULL AND own.first_day IS NULL AND own.last_day IS NULL;
