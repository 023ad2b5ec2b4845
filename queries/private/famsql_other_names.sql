-- Private: the names that may add something to a person's main name: all those in a GEDCOM record that has several, and
-- those of the duplicates who were merged into them.
-- reads: famsql_aliases
-- person: The person's number.
-- name: The name. One from GEDCOM may have its surname between slashes.
SELECT person.number AS person, said.name
FROM famsql_stated_names AS said
INNER JOIN famsql_aliases AS person ON said.id = person.id
UNION ALL
SELECT hidden.merged_into AS person, said.name
FROM famsql_stated_people AS said
INNER JOIN famsql_hidden_people AS hidden ON said.person = hidden.number
WHERE hidden.merged_into IS NOT NULL AND said.name IS NOT NULL;
