-- Each id, and whether it has a row or a parent of its own.
SELECT
    person.id,
    person.number IN (SELECT listed.person FROM famsql_listed AS listed)
    OR person.number IN (SELECT link.child FROM famsql_links AS link) AS has_row
FROM famsql_ids AS person
ORDER BY person.id;
