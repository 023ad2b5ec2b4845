-- The people of an export, which the other queries in this folder take as input: each of the $members, with the id to
-- show, and whether they are among the $masked (hidden).
SELECT person.number, person.id, coalesce(mask.shown, person.id) AS shown, mask.id IS NOT NULL AS is_masked
FROM famsql_ids AS person
LEFT JOIN $masked AS mask ON person.id = mask.id
WHERE person.number IN (SELECT one.number FROM $members AS one);
