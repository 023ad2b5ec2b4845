-- The $ids that are not $known.
SELECT wanted.id
FROM $ids AS wanted
LEFT JOIN $known AS known ON wanted.id = known.id
WHERE known.id IS NULL;
