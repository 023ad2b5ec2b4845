-- One row for each child and parent. A role absorbs the same link without one, and birth wins.
-- Grouping is the dearest step of a load, so unless $merge_all, only links whose hash repeats are grouped.
WITH merged AS (
    SELECT
        child,
        parent,
        bool_or(is_father) AS is_father,
        bool_or(is_mother) AS is_mother,
        bool_or(selfed) OR (bool_or(is_father) AND bool_or(is_mother)) AS selfed,
        min(kind_code) AS kind_code
    FROM famsql_link_statements
    WHERE $merge_all OR hash(child, parent) IN (SELECT repeats.hash FROM famsql_repeats AS repeats)
    GROUP BY child, parent
    UNION ALL
    SELECT child, parent, is_father, is_mother, selfed, kind_code
    FROM famsql_link_statements
    WHERE NOT $merge_all AND hash(child, parent) NOT IN (SELECT repeats.hash FROM famsql_repeats AS repeats)
)

SELECT
    merged.*,
    merged.kind_code IN (
        SELECT kinds.kind_code FROM famsql_kinds AS kinds
        WHERE kinds.followed
    ) AS followed,
    CASE WHEN $with_keys THEN famsql_hash(merged.child) END AS child_key,
    CASE WHEN $with_keys THEN famsql_hash(merged.parent) END AS parent_key
FROM merged;
