-- How each source uses each possible marker for an unknown parent among the $odd_cells: in how many parent cells, for
-- how many children, and whether it also has a row. $prefixes has the prefix of each source's ids.
WITH uses AS (
    SELECT
        cell AS word,
        source,
        count(CASE WHEN NOT is_id THEN 1 END) AS as_parent,
        count(DISTINCT CASE WHEN NOT is_id THEN id END) AS children,
        bool_or(is_id) AS has_row
    FROM $odd_cells
    WHERE flaw = 'word'
    GROUP BY cell, source
),

-- Negative numbers that have rows are people. They are left out, since every id of a table may be one.
numbered_people AS (
    SELECT DISTINCT uses.word, origin.prefix FROM uses
    INNER JOIN $prefixes AS origin ON uses.source = origin.source
    LEFT JOIN $odd_words AS marker ON uses.word = marker.word
    WHERE uses.has_row AND uses.word LIKE '-%' AND marker.word IS NULL
)

SELECT uses.word, uses.source, uses.as_parent, uses.children, uses.has_row
FROM uses
INNER JOIN $prefixes AS origin ON uses.source = origin.source
LEFT JOIN numbered_people ON uses.word = numbered_people.word AND origin.prefix = numbered_people.prefix
WHERE numbered_people.word IS NULL;
