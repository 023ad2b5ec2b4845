-- The columns among the $candidates that hold one of the $strays.
SELECT DISTINCT candidate.slot
FROM $candidates AS candidate
WHERE candidate.id IN (SELECT stray.id FROM $strays AS stray);
