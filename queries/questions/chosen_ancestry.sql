-- The followed links of the chosen people and of all their ancestors.
WITH RECURSIVE reached (id) AS (
    SELECT id FROM famsql_chosen
    UNION
    SELECT link.parent
    FROM reached
    INNER JOIN famsql_followed AS link ON reached.id = link.child
)

SELECT link.child, link.parent, kinds.kind, link.followed, link.selfed
FROM famsql_links AS link
INNER JOIN famsql_kinds AS kinds ON link.kind_code = kinds.kind_code
WHERE link.followed AND link.child IN (SELECT reached.id FROM reached);
