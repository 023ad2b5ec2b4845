-- The $most parents with the most children, among those who have at $least so many.
WITH prolific AS (
    SELECT parent, count(*) AS children FROM famsql_followed
    GROUP BY parent
    HAVING count(*) >= $least
)

SELECT person.id, facts.name, prolific.children
FROM prolific
INNER JOIN famsql_ids AS person ON prolific.parent = person.number
LEFT JOIN famsql_people AS facts ON prolific.parent = facts.number
ORDER BY prolific.children DESC, person.id ASC
LIMIT $most;
