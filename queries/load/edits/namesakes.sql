-- The people among the stated $facts who have one of the $names, or the name of one of the $ids.
WITH named AS (
    SELECT person, name FROM $facts
    WHERE name IS NOT NULL
),

wanted AS (
    SELECT name FROM $names
    UNION
    SELECT name FROM named
    WHERE
        person IN (
            SELECT known.number FROM famsql_ids AS known
            WHERE known.id IN (SELECT given.id FROM $ids AS given)
        )
)

SELECT DISTINCT person FROM named
WHERE name IN (SELECT wanted.name FROM wanted);
