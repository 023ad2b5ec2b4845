-- A row that has no single right reading. The load runs this on the rows that it is given.
-- severity: error
SELECT bad.source, bad.line, bad.person, bad.reason
FROM famsql_unread AS bad
UNION ALL
SELECT
    odd.source,
    odd.line,
    CASE WHEN odd.flaw = 'total' THEN odd.cell END AS person,
    CASE odd.flaw
        WHEN 'empty' THEN 'the row has no id'
        WHEN 'long' THEN 'an id is longer than ' || $id_length || ' characters'
        WHEN 'broken' THEN 'an id holds a line break: look for two stray quotes'
        WHEN 'rounded' THEN 'a spreadsheet has rounded the id ' || odd.cell || ': save the column as text'
        WHEN 'formula' THEN 'an id is the spreadsheet error ' || odd.cell || ': repair its formula'
        WHEN 'total' THEN 'the last row is a total and not a person'
        ELSE 'the id is ' || odd.cell || ', which means unknown; if it is a person, list the markers with --missing'
    END AS reason
FROM famsql_odd_cells AS odd
WHERE
    odd.flaw IN ('long', 'broken', 'rounded', 'formula')
    OR (odd.is_id AND odd.flaw = 'empty')
    -- Ids may start from 0, as long as no parent cell leaves it in doubt.
    OR (odd.is_id AND odd.flaw = 'marker' AND odd.cell NOT IN ('0', '-1', '-9', '0.0', '-1.0', '-9.0'))
    OR (
        odd.flaw = 'total'
        AND odd.line = (
            SELECT max(other.line) FROM famsql_rows AS other
            WHERE other.source = odd.source
        )
    )
UNION ALL
SELECT
    cells.source,
    cells.line,
    cells.id AS person,
    'the ' || words.field || ' "' || words.word || '" is not one of ' || words.expected AS reason
FROM famsql_parent_cells AS cells
INNER JOIN famsql_unknown_words AS words
    ON words.word = CASE words.field WHEN 'role' THEN cells.role ELSE cells.kind END
WHERE cells.parent IS NOT NULL;
