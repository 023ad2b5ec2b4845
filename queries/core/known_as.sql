-- The people whom the text $person could mean, best fit first. Fit 1 is a PLINK id without its family, 2 is the exact
-- name, and 3 is a name that matches $pattern, which ignores case and accents.
SELECT
    named_id AS id,
    name,
    born,
    died,
    CASE WHEN named_id = family || '/' || $person THEN 1 WHEN name = $person THEN 2 ELSE 3 END AS fit
FROM famsql_people
WHERE named_id = family || '/' || $person OR regexp_matches(name, $pattern)
ORDER BY fit, id;
