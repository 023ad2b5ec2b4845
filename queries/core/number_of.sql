-- The number of one $person, if that is an id.
SELECT number FROM famsql_ids
WHERE id = $person;
