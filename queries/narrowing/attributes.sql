-- The attributes of the $people, but for the $withheld. The masked keep only what marks them as private.
SELECT person.shown AS id, cell.attribute, cell.value
FROM attributes AS cell
INNER JOIN $people AS person ON cell.id = person.id
LEFT JOIN $withheld AS secret ON cell.id = secret.id AND cell.value = secret.text
WHERE secret.id IS NULL AND NOT person.is_masked
UNION
SELECT person.shown AS id, mark.attribute, mark.value
FROM famsql_restrictions AS mark
INNER JOIN $people AS person ON mark.id = person.id;
