-- Private: every id that a source may know someone by.
-- id: Their own, or that of a duplicate who was merged into them.
-- number: The person's number.
-- is_duplicate: Whether it is such a one's.
SELECT id, number, FALSE AS is_duplicate FROM famsql_person_ids
UNION ALL
SELECT id, merged_into AS number, TRUE AS is_duplicate FROM famsql_hidden_people
WHERE merged_into IS NOT NULL;
