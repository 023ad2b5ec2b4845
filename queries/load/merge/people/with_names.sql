-- The $people, and a row for each of the $names of those who have none.
SELECT id, name, sex, born, died, family FROM $people
UNION ALL
SELECT made.id, made.name, NULL AS sex, NULL AS born, NULL AS died, NULL AS family
FROM $names AS made
LEFT JOIN $people AS named ON made.id = named.id AND named.name IS NOT NULL
WHERE named.id IS NULL;
