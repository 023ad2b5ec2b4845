-- Private: the people of whom more is known than their id.
-- number: The person's number.
-- named_id: The person's id, which spares a join in a search by name or family. It may be NULL if they have neither.
-- name: The name, or NULL.
-- sex: M, F or NULL.
-- born: The year of birth, or NULL.
-- died: The year of death, or NULL.
-- family: The PLINK family, or NULL.
SELECT number, id AS named_id, name, sex, born, died, family FROM famsql_person_facts;
