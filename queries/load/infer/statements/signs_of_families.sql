-- Evidence on whether the ids of the $people and $parents are unique only within families. For each sign below, and
-- each certainty that $columns gives a source's column of families, it returns a count, an example id and its source:
--   repeated                  an id has rows in two families
--   shared name or number     a parent without a row is in two families
--   name or number elsewhere  a parent has a row only in another family
--   at home                   a parent has a row in their child's family
WITH own_rows AS (
    SELECT person.source, coalesce(col.prefix, '') || person.id AS id, person.family
    FROM $people AS person
    INNER JOIN $columns AS col ON person.source = col.source
    WHERE person.family IS NOT NULL AND person.id IS NOT NULL
),

homes AS (
    SELECT id, max(source) AS source, min(family) AS family, max(family) AS other_family
    FROM own_rows
    GROUP BY id
),

cited AS (
    SELECT
        cells.source,
        coalesce(col.prefix, '') || cells.parent AS id,
        cells.family,
        CASE WHEN ltrim(cells.parent, '0123456789') = '' THEN 'number' ELSE 'name' END AS form,
        bool_and(cells.family = cells.id) AS is_alone
    FROM $parents AS cells
    INNER JOIN $columns AS col ON cells.source = col.source
    LEFT JOIN $markers AS marker ON cells.source = marker.source AND cells.parent = marker.word
    WHERE cells.family IS NOT NULL AND cells.parent IS NOT NULL AND marker.word IS NULL
    GROUP BY cells.source, col.prefix, cells.parent, cells.family
),

signs AS (
    SELECT 'repeated' AS sign, own_rows.source, homes.id
    FROM own_rows
    INNER JOIN homes ON own_rows.id = homes.id
    WHERE homes.family <> homes.other_family
    UNION ALL
    SELECT 'shared ' || cited.form AS sign, cited.source, cited.id
    FROM cited
    LEFT JOIN homes ON cited.id = homes.id
    WHERE
        homes.id IS NULL
        AND cited.id IN (
            SELECT twice.id FROM cited AS twice
            GROUP BY twice.id
            HAVING min(twice.family) <> max(twice.family)
        )
    UNION ALL
    SELECT
        CASE WHEN at_home.id IS NULL THEN cited.form || ' elsewhere' ELSE 'at home' END AS sign,
        cited.source,
        cited.id
    FROM cited
    INNER JOIN homes ON cited.id = homes.id
    LEFT JOIN (SELECT DISTINCT id, family FROM own_rows) AS at_home
        ON cited.id = at_home.id AND cited.family = at_home.family
    -- Where each person is a family of their own, families say nothing.
    WHERE NOT (cited.is_alone AND homes.family = homes.id)
),

examples AS (
    SELECT
        signs.sign,
        col.certainty,
        count(*) OVER (PARTITION BY signs.sign, col.certainty) AS times,
        row_number() OVER (PARTITION BY signs.sign, col.certainty ORDER BY signs.id, signs.source) AS place,
        signs.id,
        signs.source
    FROM signs
    INNER JOIN $columns AS col ON signs.source = col.source
)

SELECT sign, certainty, times, id, source FROM examples
WHERE place = 1;
