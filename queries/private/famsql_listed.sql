-- Private: the people who have a row of their own in a source, once for each row. A merged duplicate's rows count too.
-- person: The person's number.
-- source: The source's number.
SELECT coalesce(hidden.merged_into, listed.person) AS person, listed.source
FROM famsql_stated_people AS listed
LEFT JOIN famsql_hidden_people AS hidden ON listed.person = hidden.number;
