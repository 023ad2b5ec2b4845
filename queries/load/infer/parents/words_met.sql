-- How each source uses each word among the $odd_cells.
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

-- Where every id is a negative number, Python need not hear of each.
numbered_people AS (
    SELECT word FROM uses
    WHERE has_row AND word LIKE '-%'
    EXCEPT
    SELECT word FROM $odd_words
)

SELECT uses.word, uses.source, uses.as_parent, uses.children, uses.has_row
FROM uses
LEFT JOIN numbered_people ON uses.word = numbered_people.word
WHERE numbered_people.word IS NULL;
