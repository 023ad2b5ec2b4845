-- The rows of --by-ancestor. $found holds the contributions by people's numbers, and this looks up their ids.
SELECT person.id AS ancestor, found.contribution
FROM $found AS found
INNER JOIN famsql_ids AS person ON found.number = person.number;
