-- The children whose $statements of links may repeat or contradict each other. Most children have no more than one
-- father and a different mother, and their links need no merging. Plain links (a bare child and parent) do not count.
SELECT child AS person
FROM $statements
WHERE NOT is_plain
GROUP BY child
HAVING
    count(*) > 2
    OR (count(*) = 2 AND (min(parent) = max(parent) OR bool_and(is_father) OR bool_and(is_mother)));
