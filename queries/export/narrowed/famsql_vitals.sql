-- The births and deaths of the $people who are not masked, but for the $private_events. A date that is $reworded gives
-- way to what may be shown of it.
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
