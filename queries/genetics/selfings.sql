-- One row for each person who has any of the $cells. $counts gives the generations that each value means, or NULL if it
-- is no count. `flaw` says why the person's cells cannot be used, and is NULL if they can.
SELECT
    cell.person,
    min(meaning.generations) AS generations,
    coalesce(
        min(
            CASE
                WHEN meaning.generations IS NULL
                    THEN cell.value || ' for ' || cell.attribute || ', which must be a number of generations or DH'
            END
        ),
        CASE
            WHEN min(meaning.generations) < max(meaning.generations)
                THEN 'both ' || min(cell.value) || ' and ' || max(cell.value) || ' for ' || min(cell.attribute)
        END
    ) AS flaw
FROM $cells AS cell
INNER JOIN $counts AS meaning ON cell.value = meaning.value
GROUP BY cell.person;
