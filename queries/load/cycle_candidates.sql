-- The followed links that no other error has already set aside.
SELECT link.child, link.parent
FROM famsql_followed AS link
LEFT JOIN famsql_contested_links AS contested ON link.child = contested.child AND link.parent = contested.parent
WHERE link.child <> link.parent AND contested.child IS NULL;
