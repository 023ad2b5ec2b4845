-- Private: every id that a source may use for a person, including the ids of duplicates that were merged into them.
-- id: The person's own id, or the id of such a duplicate.
-- number: The person's number.
-- is_duplicate: Whether the id is a duplicate's.
-- stated_number: The number that the sources' rows hold for this id.
SELECT id, number, FALSE AS is_duplicate, number AS stated_number FROM famsql_person_ids
UNION ALL
SELECT id, merged_into AS number, TRUE AS is_duplicate, number AS stated_number FROM famsql_hidden_people
WHERE merged_into IS NOT NULL;
