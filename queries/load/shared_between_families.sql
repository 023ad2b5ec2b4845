-- A PLINK id that means different people in different families: it has rows in two, or is a parent
-- without a row in two.
WITH own_rows AS (
    SELECT coalesce(sources.prefix, '') || person.id AS id, person.family
    FROM famsql_rows AS person
    INNER JOIN famsql_sources AS sources ON person.source = sources.source
    WHERE person.family IS NOT NULL
    UNION
    SELECT id, family FROM famsql_old_people
    WHERE family IS NOT NULL
),

mentions AS (
    SELECT coalesce(sources.prefix, '') || cells.parent AS id, cells.family
    FROM famsql_parent_cells AS cells
    INNER JOIN famsql_sources AS sources ON cells.source = sources.source
    WHERE cells.family IS NOT NULL AND cells.parent IS NOT NULL AND cells.marker IS NULL
),

members AS (
    SELECT id, family FROM own_rows
    UNION
    SELECT mentions.id, mentions.family
    FROM mentions
    LEFT JOIN own_rows ON mentions.id = own_rows.id
    WHERE own_rows.id IS NULL
)

SELECT id FROM members
GROUP BY id
HAVING count(*) > 1
ORDER BY id
LIMIT 1;
