-- The id, name and count of children of the top $most parents, among the candidates in $prolific.
SELECT person.id, facts.name, prolific.children
FROM $prolific AS prolific
INNER JOIN famsql_ids AS person ON prolific.number = person.number
LEFT JOIN famsql_people AS facts ON prolific.number = facts.number
ORDER BY prolific.children DESC, person.id ASC
LIMIT $most;
