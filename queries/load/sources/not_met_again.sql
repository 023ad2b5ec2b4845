-- The $candidates who are not among the people $met in this load. For an outer join, SQLite would compare every pair.
SELECT candidate.person FROM $candidates AS candidate
EXCEPT
SELECT met.number AS person FROM $met AS met;
