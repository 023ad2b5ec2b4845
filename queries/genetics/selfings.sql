-- One row for each person who has any of the $cells, or whose identical twin has. $counts gives the generations that
-- each value means, or NULL if it is no count. `flaw` says why the cells cannot be used, and is NULL if they can.
WITH genomes AS (
    SELECT
        coalesce(twin.original, cell.person) AS genome,
        min(meaning.generations) AS generations,
        min(
            CASE
                WHEN meaning.generations IS NULL
                    THEN cell.value || ' for ' || cell.attribute || ', which must be a number of generations or DH'
            END
        ) AS no_count,
        CASE
            WHEN min(meaning.generations) < max(meaning.generations)
                THEN 'both ' || min(cell.value) || ' and ' || max(cell.value) || ' for selfings'
        END AS two_counts
    FROM $cells AS cell
    INNER JOIN $counts AS meaning ON cell.value = meaning.value
    LEFT JOIN $twins AS twin ON cell.person = twin.person
    GROUP BY coalesce(twin.original, cell.person)
)

SELECT
    coalesce(twin.person, genomes.genome) AS person,
    genomes.generations,
    coalesce(genomes.no_count, genomes.two_counts)
    || CASE WHEN twin.person IS NULL THEN '' ELSE ', with their identical twin' END AS flaw
FROM genomes
LEFT JOIN $twins AS twin ON genomes.genome = twin.original;
