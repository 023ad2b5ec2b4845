-- The birth and death dates of the $people, by person number, except where the merged $facts disagree on the year.
WITH said AS (
    SELECT id, 'birth' AS event, born AS date_number FROM $people
    WHERE
        born IS NOT NULL
        AND id NOT IN (
            SELECT merged.id FROM $facts AS merged
            WHERE merged.born <> merged.other_born
        )
    UNION ALL
    SELECT id, 'death' AS event, died AS date_number FROM $people
    WHERE
        died IS NOT NULL
        AND id NOT IN (
            SELECT merged.id FROM $facts AS merged
            WHERE merged.died <> merged.other_died
        )
)

SELECT known.number AS person, said.event, said.date_number
FROM said
INNER JOIN $numbers AS known ON said.id = known.id;
