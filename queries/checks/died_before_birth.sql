-- Someone died in an earlier year than they were born.
-- severity: warning
-- reads: famsql_people
SELECT id AS person, 'born in ' || born || ' but died in ' || died AS detail
FROM famsql_people
WHERE died < born;
