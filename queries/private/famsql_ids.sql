-- Private: everyone, with the number that links know them by.
-- number: From 0, with gaps where people have gone.
-- id: The person's id.
SELECT number, id FROM famsql_person_ids;
