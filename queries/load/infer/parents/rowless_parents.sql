-- The parents in the $links who have no row: who are neither $listed in one, nor anyone's child.
WITH unlisted AS (
    SELECT DISTINCT link.parent AS person
    FROM $links AS link
    LEFT JOIN $listed AS listed ON link.parent = listed.person
    WHERE listed.person IS NULL
)

SELECT person FROM unlisted
EXCEPT
SELECT link.child AS person FROM famsql_statements AS link
WHERE link.child IN (SELECT unlisted.person FROM unlisted);
