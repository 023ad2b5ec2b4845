-- The first of the $people whose family differs from the one that a format 1 store kept as an attribute. Those are in
-- famsql_merged, as the last change left it. $columns has the title of each new source's column of families.
SELECT person.id, person.source
FROM $people AS person
INNER JOIN $columns AS col ON person.source = col.source
INNER JOIN famsql_ids AS known ON person.id = known.id
INNER JOIN famsql_merged AS cell ON known.number = cell.person AND col.title = lower(cell.attribute)
WHERE person.family <> cell.value
ORDER BY person.id
LIMIT 1;
