-- Someone has no parent, child or spouse, and no error about them explains why.
-- severity: warning
-- reads: famsql_links, famsql_ids, famsql_problems, famsql_spouses
SELECT person.id AS person, person.id || ' has no parent and no child' AS detail
FROM famsql_ids AS person
LEFT JOIN famsql_problems AS finding ON person.id = finding.person AND finding.severity = 'error'
WHERE
    finding.person IS NULL
    AND NOT EXISTS (
        SELECT 1 FROM famsql_links AS link
        WHERE link.child = person.number
    )
    AND NOT EXISTS (
        SELECT 1 FROM famsql_links AS link
        WHERE link.parent = person.number
    )
    AND person.number NOT IN (SELECT spouse.person FROM famsql_spouses AS spouse);
