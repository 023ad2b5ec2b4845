-- Private: every id that a source may know someone by.
-- id: Their own, or that of a duplicate who was merged into them.
-- number: The person's number.
SELECT id, number FROM famsql_person_ids
UNION ALL
SELECT id, merged_into AS number FROM famsql_hidden_people
WHERE merged_into IS NOT NULL;
