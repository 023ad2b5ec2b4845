-- People with the facts on which their rows agree. Setting a link aside loses neither of its people.
SELECT
    id,
    CASE WHEN name = other_name THEN name END AS name,
    CASE WHEN sex = other_sex THEN sex END AS sex,
    CASE WHEN born = other_born THEN born END AS born,
    CASE WHEN died = other_died THEN died END AS died,
    family
FROM famsql_merged_people
UNION ALL
SELECT unlinked.id, NULL AS name, NULL AS sex, NULL AS born, NULL AS died, NULL AS family
FROM (
    SELECT child AS id FROM famsql_set_aside
    UNION
    SELECT parent AS id FROM famsql_set_aside
) AS unlinked
LEFT JOIN famsql_merged_people AS described ON unlinked.id = described.id
WHERE described.id IS NULL;
