-- The $statements of links after edits have hidden some people. A $hidden duplicate is replaced by the person it was
-- merged into, and the links of a removed person are dropped.
SELECT
    coalesce(child.merged_into, link.child) AS child,
    coalesce(parent.merged_into, link.parent) AS parent,
    link.is_father,
    link.is_mother,
    link.selfed,
    link.kind_code,
    link.is_plain
FROM $statements AS link
LEFT JOIN $hidden AS child ON link.child = child.number
LEFT JOIN $hidden AS parent ON link.parent = parent.number
WHERE
    (child.number IS NULL OR child.merged_into IS NOT NULL)
    AND (parent.number IS NULL OR parent.merged_into IS NOT NULL);
