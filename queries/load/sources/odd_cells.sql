-- The odd cells: those of the $cells that may not be ordinary ids, with the reason in `flaw`. Later rules read only
-- these few, and not every row. The flaw 'word' means a possible marker for an unknown parent: one of the $odd_words in
-- any case, a run of zeros, a negative number or R's 1e+05. markers.py decides what each means.
WITH odd AS (
    SELECT DISTINCT CASE WHEN substr(word, -1) BETWEEN '0' AND '9' THEN word ELSE lower(word) END AS folded
    FROM $odd_words
),

folded AS (
    SELECT
        cells.*,
        CASE WHEN substr(cells.cell, -1) BETWEEN '0' AND '9' THEN cells.cell ELSE lower(cells.cell) END AS folded
    FROM $cells AS cells
),

judged AS (
    SELECT
        cells.*,
        CASE
            WHEN cells.cell IS NULL THEN 'empty'
            WHEN odd.folded IS NOT NULL THEN 'word'
            WHEN length(cells.cell) > $id_length THEN 'long'
            WHEN instr(cells.cell, chr(10)) > 0 OR instr(cells.cell, chr(13)) > 0 THEN 'broken'
            WHEN cells.cell = 'Total' OR cells.cell = 'TOTAL' OR cells.cell = 'Grand Total' THEN 'total'
            WHEN cells.folded >= 'unknown' AND cells.folded < 'unknowo' THEN 'word'
            WHEN cells.cell >= ':' AND cells.cell NOT LIKE '[%' THEN NULL  -- the rest start with a digit or a mark
            WHEN cells.cell LIKE '_.%E+__' OR cells.cell LIKE '_,%E+__' THEN 'rounded'
            WHEN cells.cell LIKE '%e+__' THEN 'word'
            WHEN cells.cell LIKE '0%' AND replace(cells.cell, '0', '') = '' THEN 'word'
            WHEN cells.cell LIKE '-%' AND ltrim(cells.cell, '-.0123456789') = '' THEN 'word'
            WHEN cells.cell LIKE '%.0' AND ltrim(cells.cell, '0123456789') = '.0' THEN 'float'
            WHEN cells.cell LIKE '#%' AND instr('#REF! #VALUE! #NAME? #DIV/0! #NUM! ', cells.cell || ' ') > 0
                THEN 'formula'
            WHEN cells.cell LIKE '["%]' OR cells.cell LIKE '[''%]' OR cells.cell = '[]' THEN 'list'
            WHEN cells.cell LIKE '[%,%]' AND ltrim(cells.cell, '[0123456789, ') = ']' THEN 'list'
        END AS flaw
    FROM folded AS cells
    LEFT JOIN odd ON cells.folded = odd.folded
)

SELECT * FROM judged
WHERE flaw IS NOT NULL;
