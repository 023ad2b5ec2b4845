-- Counts for each column (`slot`) among the $candidates for the id: its rows, filled cells, distinct values and
-- numbers, and how many of the ids $referred to as parents it holds. id_choice.py weighs them.
WITH spellings AS (
    SELECT one.slot, one.id, count(*) AS cells, count(CASE WHEN one.is_own_parent THEN 1 END) AS own_parents
    FROM $candidates AS one
    GROUP BY one.slot, one.id
),

judged AS (
    SELECT
        spellings.*,
        spellings.id < ':' AND ltrim(spellings.id, '0123456789') = '' AS is_number,
        spellings.id IN (SELECT person.id FROM $referred AS person) AS is_referred_to
    FROM spellings
)

SELECT
    slot,
    sum(cells) AS all_rows,
    sum(CASE WHEN id IS NOT NULL THEN cells END) AS filled,
    count(id) AS spellings,
    sum(CASE WHEN is_number THEN cells END) AS numbers,
    max(CASE WHEN is_number THEN cast(substr('0' || id, 1, 18) AS BIGINT) END) AS highest,
    sum(CASE WHEN is_referred_to THEN own_parents END) AS own_parents,
    (SELECT count(*) FROM $referred) AS parents,
    count(CASE WHEN is_referred_to THEN 1 END) AS matched,
    count(CASE WHEN is_referred_to AND NOT is_number THEN 1 END) AS matched_words,
    (
        SELECT count(*) FROM $referred AS person
        WHERE person.id >= ':' OR ltrim(person.id, '0123456789') <> ''
    ) AS lettered_parents
FROM judged
GROUP BY slot;
