-- A row that has no single right reading. The load runs this on the rows that it is given.
-- Without a reason, it is the row of a marker that the user has said is nobody.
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
        WHEN 'list' THEN 'an id is the list ' || odd.cell || ': give each parent a row or a column'
        ELSE 'the last row is a total and not a person'
    END AS reason
FROM famsql_odd_cells AS odd
WHERE
    odd.flaw IN ('long', 'broken', 'rounded', 'formula', 'list')
    OR (odd.is_id AND odd.flaw = 'empty')
    OR (
        odd.flaw = 'total'
        AND odd.line = (
            SELECT max(other.line) FROM famsql_rows AS other
            WHERE other.source = odd.source
        )
    )
UNION ALL
SELECT odd.source, odd.line, NULL AS person, unusable.reason
FROM famsql_odd_cells AS odd
INNER JOIN famsql_markers AS markers ON odd.marker_set = markers.marker_set AND odd.cell = markers.marker
INNER JOIN famsql_unusable_ids AS unusable ON odd.cell = unusable.word
WHERE odd.is_id
UNION ALL
SELECT
    cells.source,
    cells.line,
    cells.id AS person,
    'the ' || words.field || ' "' || words.word || '" is not one of ' || words.expected AS reason
FROM famsql_parent_cells AS cells
INNER JOIN famsql_unknown_words AS words
    ON cells.source = words.source AND words.word = CASE words.field WHEN 'role' THEN cells.role ELSE cells.kind END
WHERE cells.parent IS NOT NULL;
