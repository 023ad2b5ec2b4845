-- Entries of the temporary table `chosen` that are nobody's id.
SELECT id FROM famsql_chosen
EXCEPT
SELECT id FROM famsql_people
EXCEPT
SELECT child AS id FROM famsql_links
EXCEPT
SELECT parent AS id FROM famsql_links;
