-- The columns (`slot`) among the $candidates for the id that hold one of the $strays, the parents whom the named id
-- column lacks.
SELECT DISTINCT candidate.slot
FROM $candidates AS candidate
WHERE candidate.id IN (SELECT stray.id FROM $strays AS stray);
