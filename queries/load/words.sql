-- The distinct spellings of each field whose meaning is looked up.
SELECT DISTINCT 'sex' AS field, source, sex AS word FROM famsql_rows
WHERE sex IS NOT NULL
UNION ALL
SELECT DISTINCT 'year' AS field, source, born AS word FROM famsql_rows
WHERE born IS NOT NULL
UNION ALL
SELECT DISTINCT 'year' AS field, source, died AS word FROM famsql_rows
WHERE died IS NOT NULL
UNION ALL
SELECT DISTINCT 'role' AS field, source, role AS word FROM famsql_raw_parents
WHERE role IS NOT NULL
UNION ALL
SELECT DISTINCT 'kind' AS field, source, kind AS word FROM famsql_raw_parents
WHERE kind IS NOT NULL;
