-- The parents without a row who have several children, with how many they have as father and as mother. It groups the
-- $rowless links by the text of the parent cell, and leaves out the $plain_children, who count as having a row.
SELECT
    link.cell,
    min(link.source) AS source,
    count(DISTINCT link.child) AS children,
    count(DISTINCT CASE WHEN link.is_father THEN link.child END) AS fathered,
    count(DISTINCT CASE WHEN link.is_mother THEN link.child END) AS mothered
FROM $rowless AS link
LEFT JOIN $plain_children AS listed ON link.id = listed.id
WHERE listed.id IS NULL
GROUP BY link.cell
HAVING count(DISTINCT link.child) > 1;
