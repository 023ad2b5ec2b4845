-- The distinct spellings, among the $people and $parents, of each field whose meaning is looked up.
SELECT DISTINCT 'sex' AS field, source, sex AS word FROM $people
WHERE sex IS NOT NULL
UNION ALL
SELECT DISTINCT 'year' AS field, source, born AS word FROM $people
WHERE born IS NOT NULL
UNION ALL
SELECT DISTINCT 'year' AS field, source, died AS word FROM $people
WHERE died IS NOT NULL
UNION ALL
SELECT DISTINCT 'role' AS field, source, role AS word FROM $parents
WHERE role IS NOT NULL
UNION ALL
SELECT DISTINCT 'kind' AS field, source, kind AS word FROM $parents
WHERE kind IS NOT NULL;
