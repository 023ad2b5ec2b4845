-- The one of these $links (pairs of ids) that the latest source brought. In a cycle, it is the likeliest mistake.
SELECT link.child, link.parent
FROM $links AS link
LEFT JOIN famsql_ids AS child ON link.child = child.id
LEFT JOIN famsql_ids AS parent ON link.parent = parent.id
LEFT JOIN famsql_statements AS stated ON child.number = stated.child AND parent.number = stated.parent
GROUP BY link.child, link.parent
ORDER BY min(stated.source) DESC NULLS LAST, link.child
LIMIT 1;
