-- Everyone's main name, the others that their GEDCOM record has, and any that a correction replaced.
SELECT named_id AS id, name, TRUE AS is_main FROM famsql_people
WHERE name IS NOT NULL
UNION ALL
SELECT person.id, other.name, FALSE AS is_main
FROM (
    SELECT * FROM famsql_other_names
    UNION
    SELECT * FROM famsql_source_names
) AS other
INNER JOIN famsql_ids AS person ON other.person = person.number;
