-- The highest number of children that any ordinary id has, among the $parents cells or in the $plain links. Possible
-- markers for an unknown parent, from the $odd_cells, do not count unless they have a row.
WITH odd AS (
    SELECT cell FROM $odd_cells
    WHERE flaw = 'word'
    GROUP BY cell
    HAVING NOT bool_or(is_id)
),

counts AS (
    SELECT count(DISTINCT cells.id) AS children
    FROM $parents AS cells
    LEFT JOIN odd ON cells.parent = odd.cell
    WHERE cells.parent IS NOT NULL AND odd.cell IS NULL
    GROUP BY cells.parent
    UNION ALL
    SELECT count(DISTINCT child) AS children FROM $plain
    GROUP BY parent
)

SELECT max(children) AS most FROM counts;
