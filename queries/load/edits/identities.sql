-- How the sources describe each person who has a name, given all the stated rows of some $people.
SELECT
    known.id,
    min(said.name) AS name,
    min(said.sex) AS sex,
    min(day.year) AS year,
    min(CASE WHEN day.number >= 0 THEN coalesce(day.earliest, '') || '/' || coalesce(day.latest, '') END) AS birth
FROM famsql_ids AS known
INNER JOIN $people AS said ON known.number = said.person
LEFT JOIN famsql_dates AS day ON said.born = day.number
GROUP BY known.id
HAVING count(said.name) > 0;
