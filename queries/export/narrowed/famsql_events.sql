-- The view `famsql_events` for an export: the events of the $people, except the $private_events and those that involve
-- a $masked (hidden) person. A type, date or place in $reworded is replaced by its `shown` text. If a type's is NULL,
-- the whole event is left out.
SELECT
    own.person,
    own.partner,
    coalesce(new_event.shown, own.event) AS event,
    CASE WHEN new_date.text IS NULL THEN own.date ELSE new_date.shown END AS date,
    own.year,
    own.first_day,
    own.last_day,
    own.earliest,
    own.latest,
    CASE WHEN new_place.text IS NULL THEN own.place ELSE new_place.shown END AS place,
    own.restriction
FROM famsql_events AS own
INNER JOIN $people AS person ON own.person = person.number
LEFT JOIN famsql_ids AS partner ON own.partner = partner.number
LEFT JOIN $masked AS mask ON partner.id = mask.id
LEFT JOIN $reworded AS new_event
    ON
        own.event = new_event.text
        AND new_event.field = CASE WHEN own.partner IS NULL THEN 'event without partner' ELSE 'event' END
LEFT JOIN $reworded AS new_date ON own.date = new_date.text AND new_date.field = 'date'
LEFT JOIN $reworded AS new_place ON own.place = new_place.text AND new_place.field = 'place'
LEFT JOIN $private_events AS secret ON person.id = secret.id AND own.event = secret.event
WHERE
    NOT person.is_masked
    AND mask.id IS NULL
    AND secret.id IS NULL
    AND (new_event.text IS NULL OR new_event.shown IS NOT NULL);
