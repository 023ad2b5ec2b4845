-- Someone has neither a parent nor a child.
-- severity: warning
SELECT person.id AS person, person.id || ' has no parent and no child' AS detail
FROM famsql_people AS person
LEFT JOIN famsql_links AS as_child ON person.id = as_child.child
LEFT JOIN famsql_links AS as_parent ON person.id = as_parent.parent
WHERE as_child.child IS NULL AND as_parent.parent IS NULL;
