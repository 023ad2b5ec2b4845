-- The id and parent cells that may be no ordinary ids. Later rules read these few, and not every row.
WITH cells AS (
    SELECT source, line, marker_set, family, id, id AS cell, TRUE AS is_id FROM famsql_rows
    UNION ALL
    SELECT source, line, marker_set, family, id, parent AS cell, FALSE AS is_id FROM famsql_whole_parents
),

judged AS (
    SELECT
        cells.*,
        CASE
            WHEN cells.cell IS NULL THEN 'empty'
            WHEN odd.word IS NOT NULL AND cells.marker_set > 0 THEN 'word'
            WHEN length(cells.cell) > $id_length THEN 'long'
            WHEN instr(cells.cell, chr(10)) > 0 OR instr(cells.cell, chr(13)) > 0 THEN 'broken'
            WHEN instr(cells.cell, 'E+') > 0 AND (cells.cell LIKE '_.%E+__' OR cells.cell LIKE '_,%E+__') THEN 'rounded'
            WHEN cells.cell < '1'
                THEN CASE
                        WHEN instr(' #REF! #VALUE! #NAME? #DIV/0! #NUM! ', ' ' || cells.cell || ' ') > 0 THEN 'formula'
                        WHEN cells.marker_set = 0 THEN NULL
                        WHEN cells.cell LIKE '%0' AND replace(cells.cell, '0', '') = '' THEN 'word'
                        WHEN cells.cell LIKE '-%' AND ltrim(cells.cell, '-.0123456789') = '' THEN 'word'
                    END
            WHEN cells.cell LIKE '[%'
                THEN CASE
                        WHEN cells.cell LIKE '["%]' OR cells.cell LIKE '[''%]' OR cells.cell = '[]' THEN 'list'
                        WHEN cells.cell LIKE '%,%]' AND ltrim(cells.cell, '[0123456789, ') = ']' THEN 'list'
                    END
            WHEN cells.cell = 'Total' OR cells.cell = 'TOTAL' OR cells.cell = 'Grand Total'
                THEN CASE WHEN cells.is_id OR ltrim(cells.id, '0123456789') = '' THEN 'total' END
        END AS flaw
    FROM cells
    LEFT JOIN famsql_odd_words AS odd ON cells.cell = odd.word
)

SELECT source, line, marker_set, family, id, cell, is_id, flaw FROM judged
WHERE flaw IS NOT NULL;
