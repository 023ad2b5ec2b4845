-- One row for each link, followed or not. Selfing is two links to one parent.
-- reads: famsql_links, famsql_ids
-- child: The child's id.
-- parent: The parent's id.
-- role: father, mother or NULL.
-- kind: birth, adopted, foster, step or other.
WITH links AS (
    SELECT child, parent, CASE WHEN is_father THEN 'father' WHEN is_mother THEN 'mother' END AS role, kind_code
    FROM famsql_links
    UNION ALL
    SELECT child, parent, CASE WHEN is_father THEN 'mother' WHEN is_mother THEN 'father' END AS role, kind_code
    FROM famsql_links
    WHERE selfed
)

SELECT child.id AS child, parent.id AS parent, links.role, kinds.kind
FROM links
INNER JOIN famsql_ids AS child ON links.child = child.number
INNER JOIN famsql_ids AS parent ON links.parent = parent.number
INNER JOIN famsql_kinds AS kinds ON links.kind_code = kinds.kind_code;
