-- People share a name, a birth year and their birth parents, and their sexes and dates do not tell them apart. This is
-- the plainest case of the command `duplicates`.
-- severity: warning
-- reads: famsql_birth_links, famsql_people, famsql_ids, famsql_unnamed, famsql_vitals
WITH described AS (
    SELECT
        person.named_id AS id,
        lower(person.name) AS name,
        person.born,
        min(person.sex) AS sex,
        min(person.died) AS died,
        max(birth.first_day) AS first_day,
        min(birth.last_day) AS last_day,
        min(parent.id) AS one_parent,
        max(parent.id) AS other_parent
    FROM famsql_people AS person
    LEFT JOIN famsql_vitals AS birth ON person.number = birth.person AND birth.event = 'birth'
    LEFT JOIN famsql_birth_links AS link ON person.number = link.child
    LEFT JOIN famsql_ids AS parent ON link.parent = parent.number
    LEFT JOIN famsql_unnamed AS unnamed ON person.number = unnamed.person
    WHERE person.name IS NOT NULL AND person.born IS NOT NULL AND unnamed.person IS NULL
    GROUP BY person.named_id, person.name, person.born
)

SELECT
    min(id) AS person,
    min(id) || ' and ' || max(id) || CASE WHEN count(*) > 2 THEN ' and ' || (count(*) - 2) || ' more' ELSE '' END
    || ' have the same name, birth year and parents' AS detail
FROM described
GROUP BY name, born, one_parent, other_parent
HAVING
    count(*) > 1
    AND coalesce(min(sex) = max(sex), TRUE)
    AND coalesce(min(died) = max(died), TRUE)
    AND coalesce(max(first_day) <= min(last_day), TRUE);
