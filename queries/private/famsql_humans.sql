-- Private: the people to whom human limits apply, which are those of GEDCOM files.
-- person: The person's number.
-- youngest_parent: The fewest years from their birth to a child's.
SELECT DISTINCT coalesce(hidden.merged_into, listed.person) AS person, 12 AS youngest_parent
FROM famsql_stated_people AS listed
LEFT JOIN famsql_hidden_people AS hidden ON listed.person = hidden.number
WHERE listed.source IN (SELECT file.source FROM famsql_gedcom_texts AS file);
