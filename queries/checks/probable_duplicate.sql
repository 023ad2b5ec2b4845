-- People share a name, a birth year and their birth parents.
-- severity: warning
-- reads: famsql_birth_links, famsql_people, famsql_ids
WITH described AS (
    SELECT
        person.named_id AS id,
        lower(person.name) AS name,
        person.born,
        min(parent.id) AS one_parent,
        max(parent.id) AS other_parent
    FROM famsql_people AS person
    LEFT JOIN famsql_birth_links AS link ON person.number = link.child
    LEFT JOIN famsql_ids AS parent ON link.parent = parent.number
    WHERE person.name IS NOT NULL AND person.born IS NOT NULL
    GROUP BY person.named_id, person.name, person.born
)

SELECT
    min(id) AS person,
    min(id) || ' and ' || max(id) || CASE WHEN count(*) > 2 THEN ' and ' || (count(*) - 2) || ' more' ELSE '' END
    || ' have the same name, birth year and parents' AS detail
FROM described
GROUP BY name, born, one_parent, other_parent
HAVING count(*) > 1;
