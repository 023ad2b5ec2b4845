-- The people whom some sources mention, as a $listed person or in their $links. $sources is a condition on the column
-- `source`. `is_subject` says that the row or link is about this person, who is then not just someone's parent.
SELECT source, person, TRUE AS is_subject FROM $listed
WHERE $sources
UNION ALL
SELECT source, child AS person, TRUE AS is_subject FROM $links
WHERE $sources
UNION ALL
SELECT source, parent AS person, FALSE AS is_subject FROM $links
WHERE $sources;
