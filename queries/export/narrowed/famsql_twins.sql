-- The twins among the $people, where at least two of a set are.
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
