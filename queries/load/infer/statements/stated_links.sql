-- One link for each readable cell among the $parents that is not a marker for unknown. Its ids get their family and
-- prefix from the $scopes, and its role and kind are looked up.
WITH readable AS (
    SELECT
        cells.*,
        CASE
            WHEN scope.by_family AND cells.family IS NOT NULL THEN cells.family || '/' || coalesce(scope.prefix, '')
            ELSE scope.prefix
        END AS before_ids
    FROM $parents AS cells
    INNER JOIN $scopes AS scope ON cells.source = scope.source
    LEFT JOIN $markers AS marker ON cells.source = marker.source AND cells.parent = marker.word
    LEFT JOIN $bad_rows AS bad ON cells.source = bad.source AND cells.line = bad.line
    WHERE cells.parent IS NOT NULL AND marker.word IS NULL AND bad.line IS NULL
)

SELECT
    readable.source,
    readable.line,
    readable.may_self,
    readable.lists_people,
    coalesce(readable.before_ids || readable.id, readable.id) AS child,
    coalesce(readable.before_ids || readable.parent, readable.parent) AS parent,
    coalesce(roles.meaning = 'father', FALSE) AS is_father,
    coalesce(roles.meaning = 'mother', FALSE) AS is_mother,
    cast(kinds.meaning AS TINYINT) AS kind_code
FROM readable
LEFT JOIN $role_words AS roles ON readable.role = roles.word
LEFT JOIN $kind_words AS kinds ON readable.kind = kinds.word;
