-- Each source's distinct spellings of sexes, dates, roles and kinds, among the $people, $parents and $events.
SELECT DISTINCT 'sex' AS field, source, sex AS word FROM $people
WHERE sex IS NOT NULL
UNION ALL
SELECT DISTINCT 'date' AS field, source, word
FROM (
    SELECT source, born AS word FROM $people
    UNION ALL
    SELECT source, died AS word FROM $people
    UNION ALL
    SELECT source, date AS word FROM $events
) AS dated
WHERE word IS NOT NULL
UNION ALL
SELECT DISTINCT 'role' AS field, source, role AS word FROM $parents
WHERE role IS NOT NULL
UNION ALL
SELECT DISTINCT 'kind' AS field, source, kind AS word FROM $parents
WHERE kind IS NOT NULL;
