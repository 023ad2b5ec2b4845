-- The ids in the $plain links.
SELECT person.id AS cell
FROM famsql_ids AS person
WHERE
    person.number IN (
        SELECT link.child FROM $plain AS link
        UNION
        SELECT link.parent FROM $plain AS link
    );
