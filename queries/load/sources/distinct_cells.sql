-- Each spelling in the $links once. SQLite groups in half the time of a UNION.
SELECT id
FROM (
    SELECT child AS id FROM $links
    UNION ALL
    SELECT parent AS id FROM $links
) AS cells
GROUP BY id;
