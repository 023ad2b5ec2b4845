-- Links to store: the $statements of the children who need no merging, and the $merged links of the other
-- $children that are not $contested. Plain links (a bare child and parent) are left to plain_links.sql.
WITH described AS (
    SELECT
        link.child,
        link.parent,
        link.is_father,
        link.is_mother,
        link.selfed OR (link.is_father AND link.is_mother) AS selfed,
        coalesce(link.kind_code, 0) AS kind_code
    FROM $statements AS link
    LEFT JOIN $children AS to_merge ON link.child = to_merge.person
    WHERE NOT link.is_plain AND link.child <> link.parent AND to_merge.person IS NULL
    UNION ALL
    SELECT link.child, link.parent, link.is_father, link.is_mother, link.selfed, link.kind_code
    FROM $merged AS link
    LEFT JOIN $contested AS dispute ON link.child = dispute.child AND link.parent = dispute.parent
    WHERE dispute.child IS NULL
)

SELECT link.child, link.parent, link.is_father, link.is_mother, link.selfed, link.kind_code, kinds.followed
FROM described AS link
INNER JOIN famsql_kinds AS kinds ON link.kind_code = kinds.kind_code;
