-- The fathers and mothers of several children who have no row, by what their cells say.
WITH with_rows AS (
    SELECT id FROM famsql_stated_people
    UNION ALL
    SELECT child AS id FROM famsql_stated_links
    WHERE NOT lists_people
    UNION ALL
    SELECT id FROM famsql_stored_rows
)

SELECT
    link.cell,
    min(link.source) AS source,
    count(DISTINCT link.child) AS children,
    count(DISTINCT CASE WHEN link.is_father THEN link.child END) AS fathered,
    count(DISTINCT CASE WHEN link.is_mother THEN link.child END) AS mothered
FROM famsql_stated_links AS link
LEFT JOIN with_rows ON link.parent = with_rows.id
WHERE link.may_hide_placeholders AND (link.is_father OR link.is_mother) AND with_rows.id IS NULL
GROUP BY link.cell
HAVING count(DISTINCT link.child) > 1;
