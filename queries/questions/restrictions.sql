-- The ids of those whose attribute $restriction marks them as private.
SELECT DISTINCT id FROM attributes
WHERE
    lower(attribute) IN ($restriction, 'resn')
    AND (lower(value) LIKE '%confidential%' OR lower(value) LIKE '%priva%');
