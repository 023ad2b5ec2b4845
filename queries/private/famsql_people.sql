-- Private: the people of whom more is known than their id.
-- number: The person's number.
-- id: The person's id, for finding them by their name or family. It may be NULL if they have neither.
-- name: The name, or NULL.
-- sex: M, F or NULL.
-- born: The year of birth, or NULL.
-- died: The year of death, or NULL.
-- family: The PLINK family, or NULL.
SELECT number, id, name, sex, born, died, family FROM famsql_person_facts;
