-- The $spellings that are not $odd, after their $prefix.
SELECT $prefix || spelling.id AS id
FROM $spellings AS spelling
LEFT JOIN $odd AS odd ON spelling.id = odd.cell
WHERE spelling.id IS NOT NULL AND odd.cell IS NULL;
