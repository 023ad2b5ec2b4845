-- The marriages and divorces, with their dates, of each exported couple that a table or an edit has $stated. A couple
-- that has none, or only hidden ones, has one row without an event.
WITH pairs AS (
    SELECT DISTINCT one.number AS person, other.number AS partner
    FROM $stated AS said
    INNER JOIN famsql_aliases AS one ON said.one = one.id
    INNER JOIN famsql_aliases AS other ON said.other = other.id
    WHERE said.source < 0
)

SELECT person.id, partner.id AS partner, couple.kind, own.event, own.date, own.year, own.first_day, own.last_day
FROM famsql_unions AS couple
INNER JOIN pairs ON couple.person = pairs.person AND couple.partner = pairs.partner
INNER JOIN famsql_ids AS person ON couple.person = person.number
INNER JOIN famsql_ids AS partner ON couple.partner = partner.number
LEFT JOIN famsql_events AS own
    ON couple.person = own.person AND couple.partner = own.partner AND own.event IN ('marriage', 'divorce')
ORDER BY couple.since ASC NULLS LAST, person.id ASC, partner.id ASC, own.event DESC, own.first_day ASC, own.date ASC;
