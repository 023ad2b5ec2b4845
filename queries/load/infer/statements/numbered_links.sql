-- The stated $links with person $numbers for their ids, and an extra row for each selfing (one parent in both roles).
WITH said AS (
    SELECT source, child, parent, is_father, is_mother, FALSE AS selfed, kind_code, line, may_self FROM $links
    UNION ALL
    -- The same parent in two cells of one row.
    SELECT
        source,
        child,
        parent,
        FALSE AS is_father,
        FALSE AS is_mother,
        TRUE AS selfed,
        min(kind_code) AS kind_code,
        line,
        FALSE AS may_self
    FROM $links
    WHERE may_self
    GROUP BY source, line, child, parent
    HAVING count(*) > 1
    UNION ALL
    -- The word self beside a parent, who then has the other role too.
    SELECT
        link.source,
        link.child,
        link.parent,
        link.is_mother AS is_father,
        link.is_father AS is_mother,
        TRUE AS selfed,
        link.kind_code,
        link.line,
        FALSE AS may_self
    FROM $links AS link
    INNER JOIN $self_rows AS self_row ON link.source = self_row.source AND link.line = self_row.line
)

SELECT
    said.source,
    child.number AS child,
    parent.number AS parent,
    said.is_father,
    said.is_mother,
    said.selfed,
    said.kind_code,
    said.line,
    said.may_self
FROM said
INNER JOIN $numbers AS child ON said.child = child.id
INNER JOIN $numbers AS parent ON said.parent = parent.id;
