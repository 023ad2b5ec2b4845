-- What shows whether ids are given within families, with a count and an example for each source:
--   repeated                  an id has rows in two families
--   shared name or number     a parent without a row is in two families
--   name or number elsewhere  a parent has a row only in another family
--   at home                   a parent has a row in their child's family
WITH own_rows AS (
    SELECT person.source, coalesce(sources.prefix, '') || person.id AS id, person.family
    FROM famsql_rows AS person
    INNER JOIN famsql_sources AS sources ON person.source = sources.source
    WHERE person.family IS NOT NULL AND person.id IS NOT NULL
    UNION ALL
    SELECT -1 AS source, id, family FROM famsql_old_people
    WHERE family IS NOT NULL
),

homes AS (
    SELECT id, max(source) AS source, min(family) AS family, max(family) AS other_family
    FROM own_rows
    GROUP BY id
),

mentions AS (
    SELECT
        cells.source,
        coalesce(sources.prefix, '') || cells.parent AS id,
        cells.family,
        CASE WHEN ltrim(cells.parent, '0123456789') = '' THEN 'number' ELSE 'name' END AS form,
        bool_and(cells.family = cells.id) AS is_alone
    FROM famsql_parent_cells AS cells
    INNER JOIN famsql_sources AS sources ON cells.source = sources.source
    WHERE cells.family IS NOT NULL AND cells.parent IS NOT NULL AND cells.marker IS NULL
    GROUP BY cells.source, sources.prefix, cells.parent, cells.family
),

signs AS (
    SELECT 'repeated' AS sign, source, id FROM homes
    WHERE family <> other_family
    UNION ALL
    SELECT 'shared ' || min(mentions.form) AS sign, max(mentions.source) AS source, mentions.id
    FROM mentions
    LEFT JOIN homes ON mentions.id = homes.id
    WHERE homes.id IS NULL
    GROUP BY mentions.id
    HAVING min(mentions.family) <> max(mentions.family)
    UNION ALL
    SELECT
        CASE WHEN at_home.id IS NULL THEN mentions.form || ' elsewhere' ELSE 'at home' END AS sign,
        mentions.source,
        mentions.id
    FROM mentions
    INNER JOIN homes ON mentions.id = homes.id
    LEFT JOIN (SELECT DISTINCT id, family FROM own_rows) AS at_home
        ON mentions.id = at_home.id AND mentions.family = at_home.family
    -- Where each person is a family of their own, families say nothing.
    WHERE NOT (mentions.is_alone AND homes.family = homes.id)
)

SELECT sign, source, count(*) AS times, min(id) AS id
FROM signs
GROUP BY sign, source;
