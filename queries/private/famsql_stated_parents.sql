-- Private: each link that a row of a table states, with a merged duplicate replaced by the person who was kept.
-- source: The source's number.
-- child: The child's number.
-- parent: The parent's number.
SELECT DISTINCT
    link.source,
    coalesce(younger.merged_into, link.child) AS child,
    coalesce(elder.merged_into, link.parent) AS parent
FROM famsql_stated_links AS link
LEFT JOIN famsql_hidden_people AS younger ON link.child = younger.number
LEFT JOIN famsql_hidden_people AS elder ON link.parent = elder.number;
