-- Someone was born in an earlier year than a birth parent.
-- severity: warning
-- reads: famsql_birth_links, famsql_people
SELECT
    child.id AS person,
    'born in ' || child.born || ', before parent ' || parent.id || ' (born in ' || parent.born || ')' AS detail
FROM famsql_birth_links AS link
INNER JOIN famsql_people AS child ON link.child = child.number
INNER JOIN famsql_people AS parent ON link.parent = parent.number
WHERE child.born < parent.born;
