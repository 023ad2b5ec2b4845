-- Everyone's dates of birth and death, the most exact first.
SELECT person.id, vital.event, vital.date, vital.year, vital.first_day, vital.last_day
FROM famsql_vitals AS vital
INNER JOIN famsql_ids AS person ON vital.person = person.number
ORDER BY vital.last_day - vital.first_day NULLS LAST, vital.date;
