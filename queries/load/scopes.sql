-- What stands before the ids of each source's rows: the --prefix, after the family where ids need one.
SELECT
    source,
    prefix,
    has_own_ids,
    may_hide_placeholders,
    $by_family AS by_family,
    $by_family OR has_families AS has_families
FROM famsql_sources;
