-- The people whom some $mentions are about, as candidates for famsql_departures at this $position, with the name and
-- year of birth that their sources give them.
WITH described AS (
    SELECT said.person, min(said.name) AS name, min(day.year) AS year
    FROM famsql_stated_people AS said
    LEFT JOIN famsql_dates AS day ON said.born = day.number
    WHERE
        said.source IN (SELECT one.source FROM $mentions AS one)
        AND said.person IN (SELECT one.person FROM $mentions AS one)
    GROUP BY said.person
)

SELECT DISTINCT mention.person, $position AS position, FALSE AS is_renumbered, described.name, described.year
FROM $mentions AS mention
LEFT JOIN described ON mention.person = described.person
WHERE mention.is_subject;
