-- Every id in the store, and whether that person has a row in a source, or a parent.
SELECT
    person.id,
    person.number IN (SELECT listed.person FROM famsql_listed AS listed)
    OR person.number IN (SELECT link.child FROM famsql_links AS link) AS has_row
FROM famsql_ids AS person
ORDER BY person.id;
