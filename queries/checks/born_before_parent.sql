-- Someone was born in an earlier year than a birth parent.
-- severity: warning
SELECT
    child.id AS person,
    'born in ' || child.born || ', before parent ' || parent.id || ' (born in ' || parent.born || ')' AS detail
FROM famsql_birth_links AS link
INNER JOIN famsql_people AS child ON link.child = child.id
INNER JOIN famsql_people AS parent ON link.parent = parent.id
WHERE child.born < parent.born;
