-- How many rows the view `people` has, in a form that SQLite answers from its indexes.
SELECT count(*) AS people
FROM (
    SELECT DISTINCT child AS id FROM famsql_links
    UNION ALL
    SELECT parents.id
    FROM (SELECT DISTINCT parent AS id FROM famsql_links) AS parents
    LEFT JOIN famsql_links AS as_child ON parents.id = as_child.child
    WHERE as_child.child IS NULL
    UNION ALL
    SELECT person.id
    FROM famsql_people AS person
    LEFT JOIN famsql_links AS as_child ON person.id = as_child.child
    LEFT JOIN famsql_links AS as_parent ON person.id = as_parent.parent
    WHERE as_child.child IS NULL AND as_parent.parent IS NULL
) AS everyone;
