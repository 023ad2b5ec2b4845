-- One row for each readable parent cell, with full ids and with its words turned into codes.
WITH readable AS (
    SELECT
        cells.*,
        CASE
            WHEN scopes.by_family AND cells.family IS NOT NULL THEN cells.family || '/' || coalesce(scopes.prefix, '')
            ELSE scopes.prefix
        END AS scope
    FROM famsql_parent_cells AS cells
    INNER JOIN famsql_scopes AS scopes ON cells.source = scopes.source
    LEFT JOIN famsql_bad_rows AS bad ON cells.source = bad.source AND cells.line = bad.line
    WHERE cells.parent IS NOT NULL AND cells.marker IS NULL AND bad.line IS NULL
)

SELECT
    readable.source,
    readable.line,
    readable.may_self,
    readable.family,
    coalesce(readable.scope || readable.id, readable.id) AS child,
    coalesce(readable.scope || readable.parent, readable.parent) AS parent,
    coalesce(roles.meaning = 'father', FALSE) AS is_father,
    coalesce(roles.meaning = 'mother', FALSE) AS is_mother,
    cast(coalesce(kinds.meaning, 0) AS TINYINT) AS kind_code
FROM readable
LEFT JOIN famsql_role_words AS roles ON readable.role = roles.word
LEFT JOIN famsql_kind_words AS kinds ON readable.kind = kinds.word;
