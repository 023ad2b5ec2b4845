-- The ids that are $referred to as parents, but that the id column's cells ($candidates) do not hold.
SELECT id FROM $referred
EXCEPT
SELECT candidate.id FROM $candidates AS candidate;
