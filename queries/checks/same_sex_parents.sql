-- Two of someone's birth parents are of one sex.
-- severity: warning
-- applies_to: families
-- reads: famsql_role_links, famsql_people, famsql_ids
WITH alike AS (
    SELECT link.child, facts.sex, min(parent.id) AS one, max(parent.id) AS other
    FROM famsql_role_links AS link
    INNER JOIN famsql_people AS facts ON link.parent = facts.number
    INNER JOIN famsql_ids AS parent ON link.parent = parent.number
    WHERE facts.sex IS NOT NULL
    GROUP BY link.child, facts.sex
    HAVING count(*) > 1
)

SELECT
    child.id AS person,
    'birth parents ' || alike.one || ' and ' || alike.other || ' are both '
    || CASE alike.sex WHEN 'M' THEN 'male' ELSE 'female' END AS detail
FROM alike
INNER JOIN famsql_ids AS child ON alike.child = child.number;
