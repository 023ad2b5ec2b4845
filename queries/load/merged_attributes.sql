-- The distinct cells of the other named columns, and each PLINK person's family.
SELECT person.id, titles.title AS attribute, cells.value
FROM famsql_raw_attributes AS cells
INNER JOIN famsql_stated_people AS person ON cells.source = person.source AND cells.line = person.line
INNER JOIN famsql_titles AS titles ON cells.source = titles.source AND cells.slot = titles.slot
WHERE cells.value IS NOT NULL
UNION
SELECT id, 'family' AS attribute, family AS value FROM famsql_merged_people
WHERE family IS NOT NULL
UNION
SELECT id, attribute, value FROM famsql_old_attributes;
