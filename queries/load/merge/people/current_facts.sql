-- The stated $people, with NULL for each fact among the $replaced claims. `outranks` is the position of an update in
-- the $ranks, and 0 for any other source.
WITH replaced AS (
    SELECT
        person,
        source,
        bool_or(field = 'name') AS name,
        bool_or(field = 'sex') AS sex,
        bool_or(field = 'born') AS born,
        bool_or(field = 'died') AS died
    FROM $replaced
    GROUP BY person, source
)

SELECT
    said.person,
    CASE WHEN NOT coalesce(replaced.name, FALSE) THEN said.name END AS name,
    CASE WHEN NOT coalesce(replaced.sex, FALSE) THEN said.sex END AS sex,
    CASE WHEN NOT coalesce(replaced.born, FALSE) THEN said.born END AS born,
    CASE WHEN NOT coalesce(replaced.died, FALSE) THEN said.died END AS died,
    said.family,
    CASE WHEN place.is_update THEN place.position ELSE 0 END AS outranks
FROM $people AS said
INNER JOIN $ranks AS place ON said.source = place.source
LEFT JOIN replaced ON said.person = replaced.person AND said.source = replaced.source;
