-- Private: the current dates of births and deaths, after updates and edits.
-- person: The person's number.
-- event: birth or death.
-- date: The date as it was written.
-- year: The year, or NULL where the date gives none.
-- first_day: The number of the first day that the date allows, or NULL.
-- last_day: The number of the last such day, or NULL.
-- earliest: The first day as text.
-- latest: The last day as text.
SELECT own.person, own.event, dated.date, dated.year, dated.first_day, dated.last_day, dated.earliest, dated.latest
FROM famsql_vital_dates AS own
INNER JOIN famsql_dates AS dated ON own.date_number = dated.number;
