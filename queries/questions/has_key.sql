-- How many links and people have the key of $person.
SELECT
    (
        SELECT count(*) FROM famsql_links AS link
        WHERE link.child_key = famsql_hash($person) OR link.parent_key = famsql_hash($person)
    ) + (
        SELECT count(*) FROM famsql_people AS person
        WHERE person.id = $person
    ) AS mentions;
