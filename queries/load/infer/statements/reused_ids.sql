-- The first id that two sources share among some $mentions of people, and those two sources.
WITH shared AS (
    SELECT person, min(source) AS earlier, max(source) AS later FROM $mentions
    GROUP BY person
    HAVING min(source) < max(source)
)

SELECT person.id, shared.earlier, shared.later
FROM famsql_ids AS person
INNER JOIN shared ON person.number = shared.person
ORDER BY person.id
LIMIT 1;
