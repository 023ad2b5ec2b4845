-- The $rows, each with `full_id`: its id after any family and prefix that the $scopes call for.
SELECT
    cells.*,
    CASE WHEN scope.has_families THEN cells.family END AS plink_family,
    CASE
        WHEN scope.by_family AND cells.family IS NOT NULL
            THEN cells.family || '/' || coalesce(scope.prefix, '') || cells.id
        ELSE coalesce(scope.prefix || cells.id, cells.id)
    END AS full_id
FROM $rows AS cells
INNER JOIN $scopes AS scope ON cells.source = scope.source;
