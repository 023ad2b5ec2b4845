-- One row for each person, including those named only as a parent.
-- id: Text, exactly as the source wrote it.
-- name: The name, or NULL.
-- sex: M, F or NULL.
-- born: The year of birth, or NULL. Years B.C. are negative.
-- died: The year of death, or NULL.
WITH linked AS (
    SELECT child AS id FROM famsql_links
    UNION
    SELECT parent AS id FROM famsql_links
)

SELECT id, name, sex, born, died
FROM famsql_people
UNION ALL
SELECT linked.id, NULL AS name, NULL AS sex, NULL AS born, NULL AS died
FROM linked
LEFT JOIN famsql_people AS described ON linked.id = described.id
WHERE described.id IS NULL;
