-- Private: everyone's id, and the number (an integer key) by which links refer to them.
-- number: From 0, with gaps where people were removed.
-- id: The person's id.
SELECT number, id FROM famsql_person_ids;
