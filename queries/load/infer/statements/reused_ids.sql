-- The first id that two sources share, though each numbers its $own people, and those two sources. An id counts if it
-- is $listed in a row or occurs in the $links.
WITH mentions AS (
    SELECT source, person FROM $listed
    UNION ALL
    SELECT source, child AS person FROM $links
    UNION ALL
    SELECT source, parent AS person FROM $links
),

shared AS (
    SELECT mentions.person, min(mentions.source) AS earlier, max(mentions.source) AS later
    FROM mentions
    WHERE mentions.source IN (SELECT own.source FROM $own AS own)
    GROUP BY mentions.person
    HAVING min(mentions.source) < max(mentions.source)
)

SELECT person.id, shared.earlier, shared.later
FROM famsql_ids AS person
INNER JOIN shared ON person.number = shared.person
ORDER BY person.id
LIMIT 1;
