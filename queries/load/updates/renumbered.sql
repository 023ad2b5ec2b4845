-- The people of whom an update may now say something wrong, as rows of famsql_departures at this $position: those whose
-- id is among the $changed ones, the children to whom the $updates give such a parent, and those with such $spouses.
WITH renumbered AS (
    SELECT number AS person FROM famsql_ids
    WHERE id IN (SELECT one.id FROM $changed AS one)
)

SELECT person, $position AS position, TRUE AS is_renumbered, NULL AS name, NULL AS year FROM renumbered
UNION
SELECT link.child AS person, $position AS position, TRUE AS is_renumbered, NULL AS name, NULL AS year
FROM famsql_statements AS link
WHERE $updates AND link.parent IN (SELECT renumbered.person FROM renumbered)
UNION
SELECT known.number AS person, $position AS position, TRUE AS is_renumbered, NULL AS name, NULL AS year
FROM $spouses AS said
INNER JOIN famsql_ids AS known ON said.id = known.id
WHERE said.spouse IN (SELECT one.id FROM $changed AS one);
