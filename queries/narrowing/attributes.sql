-- The attributes of the $people, but for the $withheld. The masked keep only a $restriction.
SELECT person.shown AS id, cell.attribute, cell.value
FROM attributes AS cell
INNER JOIN $people AS person ON cell.id = person.id
LEFT JOIN $withheld AS gone ON cell.id = gone.id AND cell.attribute = gone.attribute AND cell.value = gone.value
WHERE gone.id IS NULL AND (NOT person.is_masked OR cell.attribute = $restriction);
