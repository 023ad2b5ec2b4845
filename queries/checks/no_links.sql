-- Someone has neither a parent nor a child, and no error explains why.
-- severity: warning
SELECT person.id AS person, person.id || ' has no parent and no child' AS detail
FROM famsql_people AS person
LEFT JOIN famsql_links AS as_child ON person.id = as_child.child
LEFT JOIN famsql_links AS as_parent ON person.id = as_parent.parent
LEFT JOIN famsql_findings AS finding ON person.id = finding.person AND finding.severity = 'error'
WHERE as_child.child IS NULL AND as_parent.parent IS NULL AND finding.person IS NULL;
