-- An error for each of the $selfings that has a flaw.
SELECT person.id AS person, person.id || ' has ' || line.flaw AS detail
FROM $selfings AS line
INNER JOIN famsql_ids AS person ON line.person = person.number
WHERE line.flaw IS NOT NULL;
