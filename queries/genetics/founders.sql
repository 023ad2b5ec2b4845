-- The rows of the command `founders`. $found holds the contributions by people's numbers, and this looks up their ids.
SELECT
    CASE WHEN found.is_unknown THEN 'unknown parent of ' || person.id ELSE person.id END AS founder,
    found.contribution
FROM $found AS found
INNER JOIN famsql_ids AS person ON found.number = person.number;
