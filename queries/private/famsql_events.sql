-- Private: everyone's events as the sources state them, with the dates of births and deaths as updates and edits left
-- them.
-- reads: famsql_aliases, famsql_repeated_events, famsql_vitals
-- person: The person's number.
-- partner: The partner's number, in an event of a couple.
-- event: What happened.
-- date: The date as it was written.
-- year: The year, or NULL where the date gives none.
-- first_day: The number of the first day that the date allows, or NULL.
-- last_day: The number of the last such day, or NULL.
-- earliest: The first day as text.
-- latest: The last day as text.
-- place: Where it happened.
-- restriction: The event's GEDCOM restriction notice (RESN), such as confidential.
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
        -- Marks a person's main birth or death, whose date an update or an edit may have replaced.
        -- That of a merged duplicate counts as a further event.
        said.is_vital AND 1 = row_number() OVER (
            PARTITION BY person.number, said.event, said.is_vital
            ORDER BY dated.number IS NULL, person.is_duplicate, said.id
        ) AS is_first
    FROM famsql_stated_events AS said
    INNER JOIN famsql_aliases AS person ON said.id = person.id
    LEFT JOIN famsql_aliases AS partner ON said.partner = partner.id
    LEFT JOIN famsql_dates AS dated ON said.source = dated.source AND said.date = dated.date
    LEFT JOIN famsql_repeated_events AS repeated
        ON
            said.id = repeated.id AND coalesce(said.partner, '') = repeated.partner AND said.event = repeated.event
            AND coalesce(said.date, '') = repeated.date AND coalesce(said.place, '') = repeated.place
            AND said.restriction IS NULL
    WHERE repeated.id IS NULL
)

-- Every event but the main birth and death is listed as it was stated.
SELECT person, partner, event, date, year, first_day, last_day, earliest, latest, place, restriction FROM stated
WHERE NOT is_first
UNION
-- The main birth or death gets each current date, unless only another stated event has that date.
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
-- It has no current date if that was unreadable or was cleared. Keep it for its place or its unreadable date.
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
