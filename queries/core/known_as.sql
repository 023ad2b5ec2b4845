-- People whom $person could mean, best first: a PLINK id without its family, a name, or a name that
-- differs in case or accents.
SELECT
    id,
    name,
    born,
    died,
    CASE WHEN id = family || '/' || $person THEN 1 WHEN name = $person THEN 2 ELSE 3 END AS fit
FROM famsql_people
WHERE id = family || '/' || $person OR regexp_matches(name, $pattern)
ORDER BY fit, id;
