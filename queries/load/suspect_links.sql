-- The links of the children whose hashes trimming left.
SELECT link.child, link.parent
FROM famsql_cycle_candidates AS link
WHERE famsql_hash(link.child) IN (SELECT suspect.hash FROM famsql_suspects AS suspect);
