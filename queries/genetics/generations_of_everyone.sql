-- The rows of the table `generations`. $measured leaves out the founders, who have 0 for both.
SELECT
    person.id AS person,
    coalesce(measured.generation, 0) AS generation,
    coalesce(measured.complete, cast(0 AS DOUBLE)) AS complete_generations
FROM famsql_ids AS person
LEFT JOIN $measured AS measured ON person.number = measured.number;
