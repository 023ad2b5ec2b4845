-- The births and deaths that their source restricts.
SELECT person.id, own.event
FROM famsql_events AS own
INNER JOIN famsql_ids AS person ON own.person = person.number
WHERE own.is_private AND own.event IN ('birth', 'death');
