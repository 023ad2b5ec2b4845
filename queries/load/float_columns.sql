-- Parent columns that pandas wrote as floats: every parent ends in .0, and no id of the whole load is such a number.
-- Where some have, but none of this source ends in .0, the spelling that matches more of the ids wins.
WITH candidates AS (
    SELECT cells.source, cells.slot
    FROM famsql_raw_parents AS cells
    INNER JOIN (
        SELECT DISTINCT source, slot FROM famsql_raw_parents
        WHERE parent LIKE '%.0'
    ) AS some_float ON cells.source = some_float.source AND cells.slot = some_float.slot
    LEFT JOIN famsql_odd_words AS odd ON cells.parent = odd.word
    WHERE cells.parent IS NOT NULL AND odd.word IS NULL
    GROUP BY cells.source, cells.slot
    HAVING bool_and(ltrim(cells.parent, '-0123456789') = '.0')
),

decimal_ids AS (
    SELECT person.source, bool_or(person.id LIKE '%.0') AS has_floats
    FROM famsql_rows AS person
    WHERE
        (SELECT count(*) FROM candidates) > 0
        AND person.id LIKE '%._%'
        AND ltrim(rtrim(person.id, '0123456789'), '-0123456789') = '.'
    GROUP BY person.source
),

ids AS (
    SELECT DISTINCT id FROM famsql_rows
    WHERE (SELECT count(*) FROM decimal_ids) > 0
),

matches AS (
    SELECT cells.source, cells.slot, count(as_written.id) AS as_written, count(as_whole.id) AS as_whole
    FROM famsql_raw_parents AS cells
    INNER JOIN candidates ON cells.source = candidates.source AND cells.slot = candidates.slot
    LEFT JOIN ids AS as_written ON cells.parent = as_written.id
    LEFT JOIN ids AS as_whole ON replace(cells.parent, '.0', '') = as_whole.id
    GROUP BY cells.source, cells.slot
)

SELECT matches.source, matches.slot
FROM matches
LEFT JOIN decimal_ids AS own ON matches.source = own.source AND own.has_floats
WHERE (SELECT count(*) FROM decimal_ids) = 0 OR (matches.as_whole > matches.as_written AND own.source IS NULL);
