-- The people who have one of the $ids, and those among the stated $facts who have their name or one of the $names.
WITH chosen AS (
    SELECT number AS person FROM famsql_ids
    WHERE id IN (SELECT given.id FROM $ids AS given)
),

wanted AS (
    SELECT name FROM $names
    UNION
    SELECT name FROM $facts
    WHERE name IS NOT NULL AND person IN (SELECT chosen.person FROM chosen)
)

SELECT person FROM chosen
UNION
SELECT person FROM $facts
WHERE name IN (SELECT wanted.name FROM wanted);
