-- A number for each mention of a person.
SELECT coalesce(child_key, famsql_hash(child)) AS key FROM famsql_links
UNION ALL
SELECT coalesce(parent_key, famsql_hash(parent)) AS key FROM famsql_links
UNION ALL
SELECT famsql_hash(id) AS key FROM famsql_people;
