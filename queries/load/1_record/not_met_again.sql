-- The $candidates who are not among the people $met in this load.
SELECT candidate.person
FROM $candidates AS candidate
LEFT JOIN $met AS met ON candidate.person = met.number
WHERE met.number IS NULL;
