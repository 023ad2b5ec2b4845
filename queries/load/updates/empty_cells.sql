-- The fields that an update has a column for, as $columns lists them, but leaves empty or unknown for one of the
-- $people. They have the columns of the $claims, with an empty text for the value.
SELECT DISTINCT listed.person, listed.source, col.field, 0 AS kind_code, '' AS value, '' AS shown, col.erases
FROM famsql_stated_people AS listed
INNER JOIN $columns AS col ON listed.source = col.source
LEFT JOIN $claims AS claim ON listed.person = claim.person AND listed.source = claim.source AND col.field = claim.field
WHERE claim.person IS NULL AND listed.person IN (SELECT chosen.person FROM $people AS chosen);
