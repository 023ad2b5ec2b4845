-- The $members, with the id to show for each. Nothing else is shown of the $masked.
SELECT person.number, person.id, coalesce(mask.shown, person.id) AS shown, mask.id IS NOT NULL AS is_masked
FROM famsql_ids AS person
LEFT JOIN $masked AS mask ON person.id = mask.id
WHERE person.number IN (SELECT one.number FROM $members AS one);
