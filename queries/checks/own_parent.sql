-- Someone is recorded as their own parent. The load runs this on the $statements (the links as each source states them)
-- before it commits.
-- severity: error
SELECT person.id AS person, person.id || ' is their own parent' AS detail
FROM famsql_ids AS person
WHERE
    person.number IN (
        SELECT link.child FROM $statements AS link
        WHERE link.child = link.parent
    );
