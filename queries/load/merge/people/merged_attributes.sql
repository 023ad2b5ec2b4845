-- The distinct $attributes, plus an attribute 'family' for each person who has a family in the $facts.
SELECT id, attribute, value FROM $attributes
UNION
SELECT id, 'family' AS attribute, family AS value FROM $facts
WHERE family IS NOT NULL;
