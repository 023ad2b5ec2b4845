-- The people one adoptive, foster or step link away from those $reached, by links that queries do not follow: their
-- children if $down, and otherwise their parents. It lists only those within $last steps whom this link reaches in
-- fewer steps than before.
WITH turned AS (
    SELECT
        CASE WHEN $down THEN parent ELSE child END AS here,
        CASE WHEN $down THEN child ELSE parent END AS onward
    FROM famsql_links
    WHERE NOT followed AND kind_code BETWEEN 1 AND 3
)

SELECT link.onward AS number, cast(min(near.steps) + 1 AS INTEGER) AS steps
FROM turned AS link
INNER JOIN $reached AS near ON link.here = near.number
LEFT JOIN $reached AS far ON link.onward = far.number
WHERE near.steps < $last AND (far.number IS NULL OR far.steps > near.steps + 1)
GROUP BY link.onward;
