-- The birth and death dates of the $people, except where the merged $facts disagree on the year.
SELECT person, 'birth' AS event, born AS date_number FROM $people
WHERE
    born IS NOT NULL
    AND person NOT IN (
        SELECT merged.person FROM $facts AS merged
        WHERE merged.born <> merged.other_born
    )
UNION ALL
SELECT person, 'death' AS event, died AS date_number FROM $people
WHERE
    died IS NOT NULL
    AND person NOT IN (
        SELECT merged.person FROM $facts AS merged
        WHERE merged.died <> merged.other_died
    );
