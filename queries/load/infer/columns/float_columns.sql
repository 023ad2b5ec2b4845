-- How each id or parent column among the $mentions spells its numbers. For a column whose cells all end in .0, it also
-- counts how many of them occur in other columns or the $plain_ids, with that ending and without it.
WITH cells AS (
    SELECT
        mention.source,
        mention.slot,
        mention.is_id,
        mention.cell,
        mention.cell LIKE '%.0' AND ltrim(mention.cell, '0123456789') = '.0' AS is_float
    FROM $mentions AS mention
    LEFT JOIN (
        SELECT DISTINCT odd.cell FROM $odd_cells AS odd
        WHERE odd.flaw = 'word'
    ) AS words ON mention.cell = words.cell
    WHERE mention.cell IS NOT NULL AND words.cell IS NULL
    UNION ALL
    SELECT -1 AS source, 0 AS slot, TRUE AS is_id, cell, FALSE AS is_float FROM $plain_ids
),

spelt AS (
    SELECT
        cells.source,
        cells.slot,
        cells.is_id,
        bool_and(cells.is_float) AND cells.source NOT IN (SELECT link.source FROM $plain AS link) AS all_floats,
        bool_or(cells.is_float) AS any_float,
        bool_or(
            NOT cells.is_float AND cells.cell LIKE '%._%'
            AND ltrim(rtrim(cells.cell, '0123456789'), '0123456789') = '.'
        ) AS any_fraction
    FROM cells
    GROUP BY cells.source, cells.slot, cells.is_id
),

elsewhere AS (
    SELECT cells.cell, bool_or(cells.is_id) AS is_id
    FROM cells
    INNER JOIN spelt ON cells.source = spelt.source AND cells.slot = spelt.slot
    WHERE cells.is_id OR NOT spelt.all_floats
    GROUP BY cells.cell
)

SELECT
    spelt.source,
    spelt.slot,
    spelt.is_id,
    spelt.all_floats,
    spelt.any_float,
    spelt.any_fraction,
    count(CASE WHEN as_written.is_id THEN 1 END) AS ids_as_written,
    count(CASE WHEN as_whole.is_id THEN 1 END) AS ids_as_whole,
    count(as_whole.cell) AS any_as_whole
FROM spelt
LEFT JOIN cells ON spelt.source = cells.source AND spelt.slot = cells.slot AND spelt.all_floats
LEFT JOIN elsewhere AS as_written ON cells.cell = as_written.cell
LEFT JOIN elsewhere AS as_whole ON replace(cells.cell, '.0', '') = as_whole.cell
GROUP BY spelt.source, spelt.slot, spelt.is_id, spelt.all_floats, spelt.any_float, spelt.any_fraction;
