-- An id that a GEDCOM file shares with another, or with the store, where it is a stranger's.
WITH own AS (
    SELECT person.source, person.id
    FROM famsql_stated_people AS person
    INNER JOIN famsql_scopes AS scopes ON person.source = scopes.source
    WHERE scopes.has_own_ids
    UNION
    SELECT -1 AS source, id FROM famsql_old_people
    UNION
    SELECT -1 AS source, child AS id FROM famsql_old_links
    UNION
    SELECT -1 AS source, parent AS id FROM famsql_old_links
)

SELECT id, min(source) AS earlier, max(source) AS later
FROM own
GROUP BY id
HAVING count(*) > 1
ORDER BY id
LIMIT 1;
