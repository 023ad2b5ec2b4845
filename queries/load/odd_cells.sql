-- The id and parent cells that are not ordinary ids. Later rules read these few, and not every row.
WITH cells AS (
    SELECT person.source, person.line, person.family, person.id, person.id AS cell, TRUE AS is_id, markers.marker
    FROM famsql_rows AS person
    LEFT JOIN famsql_markers AS markers ON person.marker_set = markers.marker_set AND person.id = markers.marker
    UNION ALL
    SELECT source, line, family, id, parent AS cell, FALSE AS is_id, marker FROM famsql_parent_cells
),

judged AS (
    SELECT
        source,
        line,
        family,
        id,
        cell,
        is_id,
        CASE
            WHEN cell IS NULL THEN 'empty'
            WHEN marker IS NOT NULL THEN 'marker'
            WHEN length(cell) > $id_length THEN 'long'
            WHEN instr(cell, chr(10)) > 0 OR instr(cell, chr(13)) > 0 THEN 'broken'
            WHEN instr(cell, 'E+') > 0 AND (cell LIKE '_.%E+__' OR cell LIKE '_,%E+__') THEN 'rounded'
            WHEN cell LIKE '#%' AND instr('#REF! #VALUE! #NAME? #DIV/0! #NUM! ', cell || ' ') > 0 THEN 'formula'
            WHEN cell = 'Total' OR cell = 'TOTAL' OR cell = 'Grand Total'
                THEN CASE WHEN is_id OR ltrim(id, '0123456789') = '' THEN 'total' END
        END AS flaw
    FROM cells
)

SELECT source, line, family, id, cell, is_id, flaw FROM judged
WHERE flaw IS NOT NULL;
