-- The selfings that merging two people creates: a statement for each row of the stated $links whose two parents are now
-- one person. $hidden has the merged duplicates. Both links must still be among the edited $statements.
WITH cells AS (
    SELECT link.source, link.line, link.child, link.parent, coalesce(duplicate.merged_into, link.parent) AS kept
    FROM $links AS link
    LEFT JOIN $hidden AS duplicate ON link.parent = duplicate.number
    WHERE
        link.may_self
        AND link.child IN (
            SELECT other.child FROM $links AS other
            WHERE other.parent IN (SELECT one.number FROM $hidden AS one)
        )
)

SELECT
    cells.child,
    cells.kept AS parent,
    FALSE AS is_father,
    FALSE AS is_mother,
    TRUE AS selfed,
    min(said.kind_code) AS kind_code,
    FALSE AS is_plain
FROM cells
INNER JOIN $statements AS said ON cells.child = said.child AND cells.parent = said.parent
GROUP BY cells.source, cells.line, cells.child, cells.kept
HAVING min(cells.parent) < max(cells.parent);
