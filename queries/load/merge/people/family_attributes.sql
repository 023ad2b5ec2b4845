-- An attribute 'family' for each of the $facts that has a PLINK family, unless a column already gave that value.
SELECT number AS person, 'family' AS attribute, family AS value, TRUE AS is_known FROM $facts
WHERE family IS NOT NULL
EXCEPT
SELECT person, attribute, value, TRUE AS is_known FROM famsql_merged
WHERE attribute = 'family';
