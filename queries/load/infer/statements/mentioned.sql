-- The distinct ids that the stated $people and $links mention, in the order of their rows. People who are numbered in
-- that order make the stored tables compress well.
SELECT id, min(line) IS NOT NULL AS has_row
FROM (
    SELECT id, line FROM $people
    UNION ALL
    SELECT child AS id, line FROM $links
    WHERE NOT lists_people
    UNION ALL
    SELECT parent AS id, NULL AS line FROM $links
) AS mentions
GROUP BY id
ORDER BY min(line);
