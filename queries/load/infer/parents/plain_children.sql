-- Those $ids that are the child in a $plain link (one stored as two numbers), which counts as having a row.
WITH wanted AS (
    SELECT person.number, person.id FROM famsql_ids AS person
    WHERE person.id IN (SELECT given.id FROM $ids AS given)
)

SELECT DISTINCT wanted.id
FROM $plain AS link
INNER JOIN wanted ON link.child = wanted.number;
