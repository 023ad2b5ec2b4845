-- The number (the integer key) of the person whose id is $person. No row if there is nobody with that id.
SELECT number FROM famsql_ids
WHERE id = $person;
