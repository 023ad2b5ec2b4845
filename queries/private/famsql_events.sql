-- Private: everyone's events.
-- reads: famsql_aliases, famsql_vitals
-- person: The person's number.
-- partner: That of the other, in an event of a couple.
-- event: What happened.
-- date: As it was written.
-- year: The year, or NULL where the date gives none.
-- first_day: The number of the first day that it allows, or NULL.
-- last_day: That of the last.
-- earliest: The first day as text.
-- latest: The last day as text.
-- place: Where.
-- is_private: Whether the source restricts it.
WITH stated AS (
    SELECT
        person.number AS person,
        partner.number AS partner,
        said.event,
        said.date,
        dated.year,
        dated.first_day,
        dated.last_day,
        dated.earliest,
        dated.latest,
        said.place,
        said.is_private,
        said.is_vital,
        dated.number IS NOT NULL AS is_read
    FROM famsql_stated_events AS said
    INNER JOIN famsql_aliases AS person ON said.id = person.id
    LEFT JOIN famsql_aliases AS partner ON said.partner = partner.id
    LEFT JOIN famsql_dates AS dated ON said.source = dated.source AND said.date = dated.date
)

SELECT person, partner, event, date, year, first_day, last_day, earliest, latest, place, is_private FROM stated
WHERE NOT is_vital
UNION
-- A birth or a death has the date that stands, and its source's place.
SELECT
    vital.person,
    stated.partner,
    vital.event,
    vital.date,
    vital.year,
    vital.first_day,
    vital.last_day,
    vital.earliest,
    vital.latest,
    stated.place,
    coalesce(stated.is_private, FALSE) AS is_private
FROM famsql_vitals AS vital
LEFT JOIN stated ON vital.person = stated.person AND vital.event = stated.event AND stated.is_vital
UNION
-- None stands where it could not be read, or has been cleared.
SELECT
    stated.person,
    stated.partner,
    stated.event,
    CASE WHEN NOT stated.is_read THEN stated.date END AS date,
    vital.year,
    vital.first_day,
    vital.last_day,
    vital.earliest,
    vital.latest,
    stated.place,
    stated.is_private
FROM stated
LEFT JOIN famsql_vitals AS vital ON stated.person = vital.person AND stated.event = vital.event
WHERE stated.is_vital AND vital.person IS NULL AND (stated.place IS NOT NULL OR NOT stated.is_read);
