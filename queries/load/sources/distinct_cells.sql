-- The distinct texts in the child and parent columns of the $links. On SQLite, GROUP BY takes half the time of UNION.
SELECT id
FROM (
    SELECT child AS id FROM $links
    UNION ALL
    SELECT parent AS id FROM $links
) AS cells
GROUP BY id;
