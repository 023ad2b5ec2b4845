-- Private: the people whose death an edit or an update has cleared. Their source's events still speak of it.
-- person: The person's number.
SELECT person FROM famsql_vital_dates
WHERE event = 'death'
GROUP BY person
HAVING count(date_number) = 0;
