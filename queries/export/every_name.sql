-- Everyone's main name, and the others that their GEDCOM record has.
SELECT id, name, TRUE AS is_main FROM famsql_people
WHERE name IS NOT NULL
UNION ALL
SELECT person.id, other.name, FALSE AS is_main
FROM famsql_other_names AS other
INNER JOIN famsql_ids AS person ON other.person = person.number;
