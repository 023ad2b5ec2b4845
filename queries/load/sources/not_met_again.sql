-- The $candidates for deletion whom this load has not $met again. It uses EXCEPT because, for an outer join, SQLite
-- would compare every pair.
SELECT candidate.person FROM $candidates AS candidate
EXCEPT
SELECT met.number AS person FROM $met AS met;
