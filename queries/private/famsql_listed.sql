-- Private: the people who have a row of their own, or whose duplicate has, once for each row.
-- person: The person's number.
SELECT coalesce(hidden.merged_into, listed.person) AS person
FROM famsql_stated_people AS listed
LEFT JOIN famsql_hidden_people AS hidden ON listed.person = hidden.number;
