-- The events of the $people, but for the $private_events and those in which the $masked have a part. A type, date or
-- place that is $reworded gives way to what may be shown of it, and an event goes with its type.
WITH wed_to_the_masked AS (
    SELECT DISTINCT pair.person
    FROM famsql_spouses AS pair
    INNER JOIN famsql_ids AS partner ON pair.partner = partner.number
    INNER JOIN $masked AS mask ON partner.id = mask.id
)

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
LEFT JOIN $reworded AS new_event ON own.event = new_event.text AND new_event.field = 'event'
LEFT JOIN $reworded AS new_date ON own.date = new_date.text AND new_date.field = 'date'
LEFT JOIN $reworded AS new_place ON own.place = new_place.text AND new_place.field = 'place'
LEFT JOIN $private_events AS secret ON person.id = secret.id AND own.event = secret.event
LEFT JOIN wed_to_the_masked AS wed
    ON own.person = wed.person AND own.partner IS NULL AND regexp_matches(own.event, $of_a_marriage)
WHERE
    NOT person.is_masked
    AND mask.id IS NULL
    AND wed.person IS NULL
    AND secret.id IS NULL
    AND (new_event.text IS NULL OR new_event.shown IS NOT NULL);
