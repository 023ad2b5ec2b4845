-- How each source uses each odd word. Source -1 is the store, where the word is somebody's id.
WITH met AS (
    SELECT
        cell AS word,
        source,
        count(CASE WHEN NOT is_id THEN 1 END) AS as_parent,
        count(DISTINCT CASE WHEN NOT is_id THEN id END) AS children,
        bool_or(is_id) AS has_row
    FROM famsql_odd_cells
    WHERE flaw = 'word'
    GROUP BY cell, source
),

uses AS (
    SELECT word, source, as_parent, children, has_row FROM met
    UNION ALL
    SELECT DISTINCT met.word, -1 AS source, 0 AS as_parent, 0 AS children, TRUE AS has_row
    FROM met
    WHERE met.word IN (SELECT stored.id FROM famsql_stored_rows AS stored)
),

-- Where every id is a negative number, Python need not hear of each.
people AS (
    SELECT DISTINCT uses.word
    FROM uses
    LEFT JOIN famsql_odd_words AS odd ON uses.word = odd.word
    WHERE uses.has_row AND uses.word LIKE '-%' AND odd.word IS NULL
)

SELECT uses.word, uses.source, uses.as_parent, uses.children, uses.has_row
FROM uses
LEFT JOIN people ON uses.word = people.word
WHERE people.word IS NULL;
