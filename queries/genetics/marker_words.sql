-- The words among the parent $cells that may say something about an unknown parent, once for each source: WILD,
-- negative numbers, and those given as $missing. The prefixes in $sources serve to leave out people's ids.
SELECT DISTINCT cell.source, cell.word
FROM $cells AS cell
INNER JOIN $sources AS origin ON cell.source = origin.source
WHERE
    (cell.word LIKE '-%' OR upper(cell.word) = 'WILD' OR cell.word IN (SELECT given.word FROM $missing AS given))
    AND NOT EXISTS (
        SELECT 1 FROM famsql_aliases AS person
        WHERE person.id = origin.prefix || cell.word
    );
