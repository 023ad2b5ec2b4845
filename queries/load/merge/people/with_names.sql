-- The rows of the $people, plus a row for each of the $names made from parts whose person has no stated name.
SELECT person, name, sex, born, died, family FROM $people
UNION ALL
SELECT made.person, made.name, NULL AS sex, NULL AS born, NULL AS died, NULL AS family
FROM $names AS made
LEFT JOIN $people AS named ON made.person = named.person AND named.name IS NOT NULL
WHERE named.person IS NULL;
