-- One row for each event of each person. One of a couple, such as a marriage, has a row for each of the two.
-- reads: famsql_events, famsql_ids
-- id: The person's id.
-- event: birth, baptism, marriage, death, burial and so on.
-- date: As it was written, or NULL.
-- earliest: The first day that the date allows. NULL where it is open, unreadable or before Christ.
-- latest: The last such day.
-- place: As it was written, or NULL.
SELECT
    person.id,
    own.event,
    own.date,
    cast(own.earliest AS DATE) AS earliest,
    cast(own.latest AS DATE) AS latest,
    own.place
FROM famsql_events AS own
INNER JOIN famsql_ids AS person ON own.person = person.number;
