-- The people whom a change must merge again: the $given ones, the children of those who are or were $hidden, those who
-- are their own parent, and those who had an error.
SELECT person FROM $given
UNION
SELECT child AS person FROM famsql_statements
WHERE child = parent OR parent IN (SELECT one.person FROM $hidden AS one)
UNION
SELECT known.number AS person
FROM famsql_ids AS known
WHERE
    known.id IN (
        SELECT finding.person FROM famsql_problems AS finding
        WHERE finding.severity = 'error'
    );
