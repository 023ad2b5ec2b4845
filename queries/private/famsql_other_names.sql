-- Private: the names of GEDCOM records that say more than the person's one name.
-- reads: famsql_aliases
-- person: The person's number.
-- name: With any surname between slashes.
SELECT person.number AS person, said.name
FROM famsql_stated_names AS said
INNER JOIN famsql_aliases AS person ON said.id = person.id;
