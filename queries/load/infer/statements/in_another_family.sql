-- The first of the $people whose family differs from the one that a format 1 store kept among their $attributes.
-- $columns has the title of each new source's column of families.
SELECT person.id, person.source
FROM $people AS person
INNER JOIN $columns AS col ON person.source = col.source
INNER JOIN $attributes AS cell ON person.id = cell.id AND col.title = lower(cell.title)
WHERE cell.is_format_1 AND person.family <> cell.value
ORDER BY person.id
LIMIT 1;
