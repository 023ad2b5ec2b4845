-- How the sources describe some $people, given all their stated rows.
SELECT
    known.id,
    min(said.name) AS name,
    min(said.sex) AS sex,
    min(day.year) AS year,
    min(CASE WHEN day.number >= 0 THEN coalesce(day.earliest, '') || '/' || coalesce(day.latest, '') END) AS birth
FROM famsql_ids AS known
INNER JOIN $people AS said ON known.number = said.person
LEFT JOIN famsql_dates AS day ON said.born = day.number
GROUP BY known.id;
