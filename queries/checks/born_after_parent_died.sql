-- Someone was born over a year after a birth parent's death.
-- severity: warning
-- reads: famsql_birth_links, famsql_people
SELECT
    child.id AS person,
    'born in ' || child.born || ', but parent ' || parent.id || ' died in ' || parent.died AS detail
FROM famsql_birth_links AS link
INNER JOIN famsql_people AS child ON link.child = child.number
INNER JOIN famsql_people AS parent ON link.parent = parent.number
WHERE child.born > parent.died + 1;
