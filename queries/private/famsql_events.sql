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
-- restriction: What the source's RESN says of it.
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
        said.restriction,
        dated.number IS NOT NULL AS is_read,
        -- A person's first birth or death, whose date an update or an edit may have replaced. A duplicate's is another.
        said.is_vital AND 1 = row_number() OVER (
            PARTITION BY person.number, said.event, said.is_vital
            ORDER BY dated.number IS NULL, person.is_duplicate, said.id
        ) AS is_first
    FROM famsql_stated_events AS said
    INNER JOIN famsql_aliases AS person ON said.id = person.id
    LEFT JOIN famsql_aliases AS partner ON said.partner = partner.id
    LEFT JOIN famsql_dates AS dated ON said.source = dated.source AND said.date = dated.date
)

SELECT person, partner, event, date, year, first_day, last_day, earliest, latest, place, restriction FROM stated
WHERE NOT is_first
UNION
-- The first has each date that stands, unless that is another's.
SELECT
    vital.person,
    own.partner,
    vital.event,
    vital.date,
    vital.year,
    vital.first_day,
    vital.last_day,
    vital.earliest,
    vital.latest,
    own.place,
    own.restriction
FROM famsql_vitals AS vital
LEFT JOIN stated AS own ON vital.person = own.person AND vital.event = own.event AND own.is_first
LEFT JOIN stated AS other
    ON vital.person = other.person AND vital.event = other.event AND vital.date = other.date AND NOT other.is_first
WHERE other.person IS NULL OR own.date = vital.date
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
    stated.restriction
FROM stated
LEFT JOIN famsql_vitals AS vital ON stated.person = vital.person AND stated.event = vital.event
WHERE stated.is_first AND vital.person IS NULL AND (stated.place IS NOT NULL OR NOT stated.is_read);
