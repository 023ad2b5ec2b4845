-- The view `famsql_twins` for an export: the twins among the $people, from sets of which at least two are exported.
SELECT person, original
FROM (
    SELECT
        twin.person,
        min(twin.person) OVER (PARTITION BY twin.original) AS original,
        count(*) OVER (PARTITION BY twin.original) AS members
    FROM famsql_twins AS twin
    INNER JOIN $people AS kept ON twin.person = kept.number
) AS sets
WHERE members > 1;
