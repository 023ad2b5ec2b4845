-- The people whom some sources mention, as a $listed person or in their $links. $sources is a condition on the column
-- `source`. `is_subject` says that the row or link is about this person, and `has_role` that it names them as a father
-- or a mother.
SELECT source, person, TRUE AS is_subject, FALSE AS has_role FROM $listed
WHERE $sources
UNION ALL
SELECT source, child AS person, TRUE AS is_subject, FALSE AS has_role FROM $links
WHERE $sources
UNION ALL
SELECT source, parent AS person, FALSE AS is_subject, is_father OR is_mother AS has_role FROM $links
WHERE $sources;
