-- The people $referred to whom the $candidates do not hold.
SELECT id FROM $referred
EXCEPT
SELECT candidate.id FROM $candidates AS candidate;
