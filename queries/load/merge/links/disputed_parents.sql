-- A disagreement for each of the $contested links: the child, this parent (`one`) and a rival parent (`other`).
WITH named AS (
    SELECT
        link.child AS person,
        link.facts,
        parent.id AS one,
        min(parent.id) OVER (PARTITION BY link.child, link.facts) AS lowest,
        max(parent.id) OVER (PARTITION BY link.child, link.facts) AS highest
    FROM $contested AS link
    INNER JOIN famsql_ids AS parent ON link.parent = parent.number
)

SELECT person, facts, one, CASE WHEN one = lowest THEN highest ELSE lowest END AS other FROM named;
