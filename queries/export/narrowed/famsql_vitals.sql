-- The view `famsql_vitals` for an export: the births and deaths of the $people who are not masked (hidden), except the
-- $private_events. A date in $reworded is replaced by its `shown` text, or its row is left out if that is NULL.
SELECT
    own.person,
    own.event,
    coalesce(new_date.shown, own.date) AS date,
    own.year,
    own.first_day,
    own.last_day,
    own.earliest,
    own.latest
FROM famsql_vitals AS own
INNER JOIN $people AS person ON own.person = person.number
LEFT JOIN $reworded AS new_date ON own.date = new_date.text AND new_date.field = 'date'
LEFT JOIN $private_events AS secret ON person.id = secret.id AND own.event = secret.event
WHERE NOT person.is_masked AND secret.id IS NULL AND (new_date.text IS NULL OR new_date.shown IS NOT NULL);
