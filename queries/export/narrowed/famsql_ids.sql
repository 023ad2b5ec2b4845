-- The view `famsql_ids` for an export: the integer key of each of the $people, and the id to show for them.
SELECT number, shown AS id FROM $people;
