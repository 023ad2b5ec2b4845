-- Private: the names in GEDCOM records that add something to the person's main name.
-- reads: famsql_aliases
-- person: The person's number.
-- name: The name, with any surname between slashes.
SELECT person.number AS person, said.name
FROM famsql_stated_names AS said
INNER JOIN famsql_aliases AS person ON said.id = person.id;
