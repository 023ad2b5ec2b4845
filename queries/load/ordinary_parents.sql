-- The most children that an ordinary id has, and whether any child's id is a number.
WITH parents AS (
    SELECT
        parent,
        count(DISTINCT id) AS children,
        bool_or(ltrim(id, '-.0123456789') = '') AS has_numbered_child
    FROM famsql_whole_parents
    WHERE parent IS NOT NULL
    GROUP BY parent
),

odd AS (
    SELECT cell FROM famsql_odd_cells
    WHERE flaw = 'word'
    GROUP BY cell
    HAVING NOT bool_or(is_id)
)

SELECT
    max(CASE WHEN odd.cell IS NULL THEN parents.children END) AS most_children,
    bool_or(parents.has_numbered_child) AS any_number
FROM parents
LEFT JOIN odd ON parents.parent = odd.cell;
