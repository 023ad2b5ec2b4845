-- Those $people whom a new source (numbered from $first_new) names as a parent, but who are neither $listed in a row
-- nor anyone's child.
WITH cited AS (
    SELECT link.parent, link.source
    FROM famsql_statements AS link
    WHERE link.source >= $first_new AND link.parent IN (SELECT one.number FROM $people AS one)
    GROUP BY link.parent, link.source
),

without_rows AS (
    SELECT parent FROM cited
    EXCEPT
    SELECT listed.person AS parent FROM $listed AS listed
    EXCEPT
    SELECT link.child AS parent FROM famsql_statements AS link
    WHERE link.child IN (SELECT cited.parent FROM cited)
)

SELECT cited.source, person.id
FROM cited
INNER JOIN without_rows ON cited.parent = without_rows.parent
INNER JOIN $people AS person ON cited.parent = person.number
ORDER BY cited.source, person.id;
