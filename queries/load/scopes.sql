-- What stands before the ids of each source's rows: the --prefix, after the family where ids need one.
SELECT source, prefix, has_own_ids, $by_family AS by_family FROM famsql_sources;
