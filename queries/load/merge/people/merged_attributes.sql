-- The distinct $attributes, and the family of each PLINK person among the $facts.
SELECT id, attribute, value FROM $attributes
UNION
SELECT id, 'family' AS attribute, family AS value FROM $facts
WHERE family IS NOT NULL;
