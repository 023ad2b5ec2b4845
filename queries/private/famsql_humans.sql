-- Private: the people to whom the checks apply human limits of age. Only people from GEDCOM files are known to be
-- human. Without the cast, SQLite would scan these rows once for each parent.
-- person: The person's number.
-- youngest_parent: The lowest age, in years, at which they can have a child.
SELECT DISTINCT cast(coalesce(hidden.merged_into, listed.person) AS INTEGER) AS person, 12 AS youngest_parent
FROM famsql_stated_people AS listed
LEFT JOIN famsql_hidden_people AS hidden ON listed.person = hidden.number
WHERE listed.source IN (SELECT file.source FROM famsql_gedcom_texts AS file);
