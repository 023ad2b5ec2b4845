-- One row for each child and parent. A role absorbs the same link without one, and birth wins.
WITH statements AS (
    SELECT child, parent, is_father, is_mother, FALSE AS selfed, kind_code FROM famsql_stated_links
    UNION ALL
    -- The same parent in two cells of one row.
    SELECT child, parent, FALSE AS is_father, FALSE AS is_mother, TRUE AS selfed, min(kind_code) AS kind_code
    FROM famsql_stated_links
    WHERE may_self
    GROUP BY source, line, child, parent
    HAVING count(*) > 1
    UNION ALL
    SELECT child, parent, is_father, is_mother, selfed, kind_code FROM famsql_old_links
),

merged AS (
    SELECT
        child,
        parent,
        bool_or(is_father) AS is_father,
        bool_or(is_mother) AS is_mother,
        bool_or(selfed) AS selfed,
        min(kind_code) AS kind_code
    FROM statements
    GROUP BY child, parent
)

SELECT
    merged.child,
    merged.parent,
    merged.is_father,
    merged.is_mother,
    merged.selfed OR (merged.is_father AND merged.is_mother) AS selfed,
    merged.kind_code,
    kinds.followed
FROM merged
INNER JOIN famsql_kinds AS kinds ON merged.kind_code = kinds.kind_code;
