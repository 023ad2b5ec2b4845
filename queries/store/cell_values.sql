-- One row for each filled attribute cell of some $rows of a table. $columns has the `slot` and `attribute` of each of
-- the table's attribute columns. The other inputs are expressions: $value picks the cell in that slot, as text.
SELECT  -- noqa: disable=AL05,AL09,RF02
    source, line, person, attribute, value, $is_known AS is_known, $of_person AS of_person
FROM (
    SELECT cells.source, cells.line, cells.person, $attribute AS attribute, $value AS value
    FROM $rows AS cells
    CROSS JOIN $columns AS col
) AS picked
WHERE value IS NOT NULL;
