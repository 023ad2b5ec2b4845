-- The ids in a list of links: its distinct cells ($spellings) that are not $odd, each with the $prefix before it.
SELECT $prefix || spelling.id AS id
FROM $spellings AS spelling
LEFT JOIN $odd AS odd ON spelling.id = odd.cell
WHERE spelling.id IS NOT NULL AND odd.cell IS NULL;
