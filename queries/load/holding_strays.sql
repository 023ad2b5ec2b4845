-- The columns that hold one of the strays.
SELECT DISTINCT candidate.slot
FROM famsql_candidates AS candidate
WHERE candidate.cell IN (SELECT strays.id FROM famsql_strays AS strays);
