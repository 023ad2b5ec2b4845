-- Ids differ only in case, spacing, leading zeros or a final .0, so one person may have been split in two.
-- severity: warning
-- reads: famsql_ids
WITH whole AS (
    SELECT id, CASE WHEN id LIKE '%.0' THEN substr(id, 1, length(id) - 2) ELSE id END AS stem FROM famsql_ids
),

spellings AS (
    SELECT id, ltrim(lower(replace(replace(replace(stem, ' ', ''), chr(160), ''), chr(9), '')), '0') AS bare
    FROM whole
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
    || ' differ only in case, spacing or zeros' AS detail
FROM spellings
INNER JOIN shared ON spellings.bare = shared.bare
GROUP BY spellings.bare;
