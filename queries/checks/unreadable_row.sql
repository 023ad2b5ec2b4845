-- A row cannot be read with certainty. The load runs this on the cells (the text values) of its sources. The three
-- parts find a flawed id, an id that cannot be used, and an unknown word for a role or a kind. The reason is NULL where
-- the id is a marker (a word for an unknown parent) that the user has said is nobody.
-- severity: error
SELECT
    odd.source,
    odd.line,
    CASE WHEN odd.flaw = 'total' THEN odd.cell END AS person,
    CASE odd.flaw
        WHEN 'empty' THEN 'the row has no id'
        WHEN 'long' THEN 'an id is longer than ' || $id_length || ' characters'
        WHEN 'broken' THEN 'an id holds a line break: look for two stray quotes'
        WHEN 'rounded' THEN 'a spreadsheet or a float has rounded the id ' || odd.cell || ': save the column as text'
        WHEN 'formula' THEN 'an id is the spreadsheet error ' || odd.cell || ': repair its formula'
        WHEN 'list' THEN 'an id is the list ' || odd.cell || ': give each parent a row or a column'
        ELSE 'the last row is a total and not a person'
    END AS reason
FROM $odd_cells AS odd
WHERE
    NOT odd.is_format_1
    AND (
        odd.flaw IN ('long', 'broken', 'rounded', 'formula', 'list')
        OR (odd.is_id AND odd.flaw = 'empty')
        OR (
            odd.flaw = 'total'
            AND (odd.is_id OR ltrim(odd.id, '0123456789') = '')
            AND odd.line = (
                SELECT max(other.line) FROM $people AS other
                WHERE other.source = odd.source
            )
        )
    )
UNION ALL
SELECT odd.source, odd.line, NULL AS person, unusable.reason
FROM $odd_cells AS odd
INNER JOIN $unusable_ids AS unusable ON odd.source = unusable.source AND odd.cell = unusable.word
WHERE odd.is_id
UNION ALL
SELECT
    cells.source,
    cells.line,
    cells.id AS person,
    'the ' || words.field || ' "' || words.word || '" is not one of ' || words.expected AS reason
FROM $parents AS cells
INNER JOIN $unknown_words AS words
    ON cells.source = words.source AND words.word = CASE words.field WHEN 'role' THEN cells.role ELSE cells.kind END
WHERE cells.parent IS NOT NULL;
