-- Private: the name in each row of each source, which a correction may have replaced. A merged duplicate's count too.
-- person: The person's number.
-- name: The name.
SELECT coalesce(hidden.merged_into, said.person) AS person, said.name
FROM famsql_stated_people AS said
LEFT JOIN famsql_hidden_people AS hidden ON said.person = hidden.number
WHERE said.name IS NOT NULL;
