-- A human mother was over 55 at a birth, or another parent over 85.
-- severity: warning
-- applies_to: families
-- reads: famsql_births, famsql_humans, famsql_people
SELECT
    birth.child AS person,
    'born ' || birth.born || ', when parent ' || birth.parent || ' (born ' || birth.wording || ') was too old' AS detail
FROM famsql_births AS birth
INNER JOIN famsql_humans AS human ON birth.parent_number = human.person
LEFT JOIN famsql_people AS facts ON birth.parent_number = facts.number
WHERE
    birth.event = 'birth'
    AND birth.fewest_days
    >= 365.2425 * CASE WHEN facts.sex = 'F' OR (facts.sex IS NULL AND birth.is_mother) THEN 56 ELSE 86 END;
