-- Private: the links that relations follow, once for each child and parent. They hold no cycle.
-- child: The child's id.
-- parent: The parent's id.
SELECT child, parent
FROM famsql_links
WHERE followed;
