-- A number for each mention of a person, on an engine that fills the keys.
SELECT child_key AS key FROM famsql_links
UNION ALL
SELECT parent_key AS key FROM famsql_links
UNION ALL
SELECT famsql_hash(id) AS key FROM famsql_people;
