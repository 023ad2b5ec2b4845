-- The $links to a father or mother who has no row: who is neither among the $people nor a child in a list of links.
WITH with_rows AS (
    SELECT id FROM $people
    UNION ALL
    SELECT child AS id FROM $links
    WHERE NOT lists_people
)

SELECT link.source, link.cell, link.child, link.parent AS id, link.is_father, link.is_mother
FROM $links AS link
LEFT JOIN with_rows ON link.parent = with_rows.id
WHERE link.may_hide_placeholders AND (link.is_father OR link.is_mother) AND with_rows.id IS NULL;
