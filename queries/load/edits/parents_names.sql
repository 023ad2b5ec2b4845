-- The id of each child in the stated $links, with the first and last of their parents' names among the stated $facts.
-- A parent who has no name goes by their id.
WITH own AS (
    SELECT child, parent FROM $links
),

known AS (
    SELECT number, id FROM famsql_ids
    WHERE
        number IN (
            SELECT own.child FROM own
            UNION
            SELECT own.parent FROM own
        )
),

names AS (
    SELECT person, name FROM $facts
    WHERE name IS NOT NULL AND person IN (SELECT own.parent FROM own)
)

SELECT child.id, min(coalesce(names.name, parent.id)) || ', ' || max(coalesce(names.name, parent.id)) AS parents
FROM own
INNER JOIN known AS child ON own.child = child.number
INNER JOIN known AS parent ON own.parent = parent.number
LEFT JOIN names ON own.parent = names.person
GROUP BY child.id;
