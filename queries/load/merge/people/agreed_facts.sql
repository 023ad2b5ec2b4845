-- The facts to store: the one row of most $people, and the $merged facts of the others, with NULL where rows disagree.
-- A person who has a name or a family also gets their id.
WITH agreed AS (
    SELECT said.person, said.name, said.sex, said.born, said.died, said.family
    FROM $people AS said
    LEFT JOIN $merged AS merged ON said.person = merged.person
    WHERE merged.person IS NULL
    UNION ALL
    SELECT
        person,
        CASE WHEN name = other_name THEN name END AS name,
        CASE WHEN sex = other_sex THEN sex END AS sex,
        CASE WHEN born = other_born THEN born END AS born,
        CASE WHEN died = other_died THEN died END AS died,
        family
    FROM $merged
),

named AS (
    SELECT number, id FROM famsql_ids
    WHERE
        number IN (
            SELECT own.person FROM $people AS own
            WHERE coalesce(own.name, own.family) IS NOT NULL
        )
)

SELECT agreed.person AS number, named.id, agreed.name, agreed.sex, agreed.born, agreed.died, agreed.family
FROM agreed
LEFT JOIN named ON agreed.person = named.number
WHERE coalesce(agreed.name, agreed.sex, agreed.family) IS NOT NULL OR coalesce(agreed.born, agreed.died) IS NOT NULL;
