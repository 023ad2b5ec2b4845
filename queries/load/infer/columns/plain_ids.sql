-- The id of every child and parent in the $plain links, which are stored as two numbers.
SELECT person.id AS cell
FROM famsql_ids AS person
WHERE
    person.number IN (
        SELECT link.child FROM $plain AS link
        UNION
        SELECT link.parent FROM $plain AS link
    );
