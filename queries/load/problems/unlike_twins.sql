-- An error for each set of people who are marked as identical twins, but cannot be.
SELECT
    first_id AS person,
    first_id || ' and ' || last_id || CASE WHEN count(*) > 2 THEN ' and ' || (count(*) - 2) || ' more' ELSE '' END
    || ' are marked as identical twins, but ' || flaw AS detail
FROM famsql_twin_sets
WHERE flaw IS NOT NULL
GROUP BY first_id, last_id, flaw;
