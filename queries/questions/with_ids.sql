-- The $links, with ids for numbers.
WITH concerned AS (
    SELECT person.number, person.id
    FROM famsql_ids AS person
    WHERE
        person.number IN (
            SELECT link.child FROM $links AS link
            UNION
            SELECT link.parent FROM $links AS link
        )
)

SELECT child.id AS child, parent.id AS parent, link.kind_code, link.followed, link.selfed
FROM $links AS link
INNER JOIN concerned AS child ON link.child = child.number
INNER JOIN concerned AS parent ON link.parent = parent.number;
