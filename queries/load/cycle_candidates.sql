-- The followed links that no other error has already set aside.
SELECT link.child, link.parent, link.child_key, link.parent_key
FROM famsql_links AS link
LEFT JOIN famsql_contested_links AS contested ON link.child = contested.child AND link.parent = contested.parent
WHERE link.followed AND link.child <> link.parent AND contested.child IS NULL;
