-- Ids differ only in case, spacing or leading zeros, so one person may have been split in two.
-- severity: warning
WITH spellings AS (
    SELECT id, ltrim(lower(replace(replace(replace(id, ' ', ''), chr(160), ''), chr(9), '')), '0') AS bare
    FROM people
),

shared AS (
    SELECT bare FROM spellings
    GROUP BY bare
    HAVING count(*) > 1
)

SELECT
    min(spellings.id) AS person,
    '"' || min(spellings.id) || '" and "' || max(spellings.id) || '"'
    || CASE WHEN count(*) > 2 THEN ' and ' || (count(*) - 2) || ' more' ELSE '' END
    || ' differ only in case, spacing or leading zeros' AS detail
FROM spellings
INNER JOIN shared ON spellings.bare = shared.bare
GROUP BY spellings.bare;
