-- Private: the stated events that add nothing, because another id of the same merged person has them in more detail.
-- reads: famsql_aliases
-- id: The id for which the event is stated.
-- partner: The partner's id as it is stated, or an empty string.
-- event: What happened.
-- date: The date as it was written, or an empty string.
-- place: Where it happened, or an empty string.
WITH of_merged_people AS (
    SELECT
        person.number AS person,
        coalesce(partner.number, -1) AS partner_number,
        said.id,
        coalesce(said.partner, '') AS partner,
        said.event,
        coalesce(said.date, '') AS date,
        coalesce(said.place, '') AS place
    FROM famsql_stated_events AS said
    INNER JOIN famsql_aliases AS person ON said.id = person.id
    LEFT JOIN famsql_aliases AS partner ON said.partner = partner.id
    INNER JOIN (SELECT DISTINCT merged_into FROM famsql_hidden_people) AS kept ON person.number = kept.merged_into
    WHERE said.restriction IS NULL
)

SELECT DISTINCT mine.id, mine.partner, mine.event, mine.date, mine.place
FROM of_merged_people AS mine
INNER JOIN of_merged_people AS theirs ON mine.person = theirs.person AND mine.event = theirs.event
WHERE
    mine.id <> theirs.id
    AND mine.date IN ('', theirs.date)
    AND mine.place IN ('', theirs.place)
    -- A wedding with an unknown partner repeats one of the same date.
    AND (mine.partner_number = theirs.partner_number OR (mine.partner = '' AND mine.date <> ''))
    AND (mine.date <> theirs.date OR mine.place <> theirs.place OR mine.partner_number <> theirs.partner_number);
