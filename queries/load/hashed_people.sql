-- A 64-bit number for each mention of a person.
SELECT hash(id, '....' || id)
FROM (
    SELECT child AS id FROM famsql_links
    UNION ALL
    SELECT parent AS id FROM famsql_links
    UNION ALL
    SELECT id FROM famsql_people
) AS mentions;
