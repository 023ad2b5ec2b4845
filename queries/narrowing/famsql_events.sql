-- The events of the $people, without $withheld dates and places, and but for those in which the $masked have a part.
WITH wed_to_the_masked AS (
    SELECT DISTINCT pair.person
    FROM famsql_spouses AS pair
    INNER JOIN famsql_ids AS partner ON pair.partner = partner.number
    INNER JOIN $masked AS mask ON partner.id = mask.id
)

SELECT
    own.person,
    own.partner,
    own.event,
    CASE WHEN secret_date.id IS NULL THEN own.date END AS date,
    own.year,
    own.first_day,
    own.last_day,
    own.earliest,
    own.latest,
    CASE WHEN secret_place.id IS NULL THEN own.place END AS place,
    own.restriction
FROM famsql_events AS own
INNER JOIN $people AS person ON own.person = person.number
LEFT JOIN famsql_ids AS partner ON own.partner = partner.number
LEFT JOIN $masked AS mask ON partner.id = mask.id
LEFT JOIN $withheld AS secret_date ON person.id = secret_date.id AND own.date = secret_date.text
LEFT JOIN $withheld AS secret_place ON person.id = secret_place.id AND own.place = secret_place.text
LEFT JOIN wed_to_the_masked AS wed
    ON own.person = wed.person AND own.partner IS NULL AND regexp_matches(own.event, $of_a_marriage)
WHERE NOT person.is_masked AND mask.id IS NULL AND wed.person IS NULL;
