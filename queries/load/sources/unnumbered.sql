-- The $ids that have no person number yet. $known has those that do.
SELECT wanted.id
FROM $ids AS wanted
LEFT JOIN $known AS known ON wanted.id = known.id
WHERE known.id IS NULL;
