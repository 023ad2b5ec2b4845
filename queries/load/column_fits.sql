-- For each candidate for the id column, what its cells are like and how many of the people referred to it holds.
WITH spellings AS (
    SELECT
        slot,
        CASE WHEN cell LIKE '%.0' THEN substr(cell, 1, length(cell) - 2) ELSE cell END AS id,
        count(*) AS cells,
        count(CASE WHEN is_own_parent THEN 1 END) AS own_parents
    FROM famsql_candidates
    GROUP BY slot, cell
),

judged AS (
    SELECT
        spellings.*,
        ltrim(spellings.id, '0123456789') = '' AS is_number,
        referred.id IS NOT NULL AS is_referred_to
    FROM spellings
    LEFT JOIN famsql_referred_to AS referred ON spellings.id = referred.id
)

SELECT
    slot,
    sum(cells) AS all_rows,
    sum(CASE WHEN id IS NOT NULL THEN cells END) AS filled,
    count(id) AS spellings,
    sum(CASE WHEN is_number THEN cells END) AS numbers,
    max(CASE WHEN is_number THEN cast(substr('0' || id, 1, 18) AS BIGINT) END) AS highest,
    sum(CASE WHEN is_referred_to THEN own_parents END) AS own_parents,
    (SELECT count(*) FROM famsql_referred_to) AS parents,
    count(CASE WHEN is_referred_to THEN 1 END) AS matched,
    count(CASE WHEN is_referred_to AND NOT is_number THEN 1 END) AS matched_words,
    (
        SELECT count(*) FROM famsql_referred_to AS referred
        WHERE ltrim(referred.id, '0123456789') <> ''
    ) AS lettered_parents
FROM judged
GROUP BY slot;
