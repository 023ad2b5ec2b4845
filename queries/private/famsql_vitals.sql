-- Private: the dates of births and deaths that stand, after updates and edits.
-- person: The person's number.
-- event: birth or death.
-- date: As it was written.
-- year: The year, or NULL where the date gives none.
-- first_day: The number of the first day that it allows, or NULL.
-- last_day: That of the last.
-- earliest: The first day as text.
-- latest: The last day as text.
SELECT own.person, own.event, dated.date, dated.year, dated.first_day, dated.last_day, dated.earliest, dated.latest
FROM famsql_vital_dates AS own
INNER JOIN famsql_dates AS dated ON own.date_number = dated.number;
