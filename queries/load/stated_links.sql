-- One row for each readable parent cell, with full ids and with its words turned into codes.
WITH readable AS (
    SELECT
        cells.*,
        scopes.may_hide_placeholders,
        scopes.has_families,
        self_rows.line IS NOT NULL AS selfed,
        CASE
            WHEN scopes.by_family AND cells.family IS NOT NULL THEN cells.family || '/' || coalesce(scopes.prefix, '')
            ELSE scopes.prefix
        END AS scope
    FROM famsql_parent_cells AS cells
    INNER JOIN famsql_scopes AS scopes ON cells.source = scopes.source
    LEFT JOIN famsql_bad_rows AS bad ON cells.source = bad.source AND cells.line = bad.line
    LEFT JOIN famsql_self_rows AS self_rows ON cells.source = self_rows.source AND cells.line = self_rows.line
    WHERE cells.parent IS NOT NULL AND cells.marker IS NULL AND bad.line IS NULL
)

SELECT
    readable.source,
    readable.line,
    readable.may_self,
    readable.selfed,
    readable.lists_people,
    readable.may_hide_placeholders,
    readable.parent AS cell,
    CASE WHEN readable.has_families THEN readable.family END AS family,
    coalesce(readable.scope || readable.id, readable.id) AS child,
    coalesce(readable.scope || readable.parent, readable.parent) AS parent,
    coalesce(roles.meaning = 'father', FALSE) AS is_father,
    coalesce(roles.meaning = 'mother', FALSE) AS is_mother,
    cast(coalesce(kinds.meaning, 0) AS TINYINT) AS kind_code
FROM readable
LEFT JOIN famsql_role_words AS roles ON readable.role = roles.word
LEFT JOIN famsql_kind_words AS kinds ON readable.kind = kinds.word;
