-- The rows of the $people, plus one for each parent in the $links who has no PLINK family, but whose child has one.
SELECT person, name, sex, born, died, family FROM $people
UNION ALL
SELECT link.parent AS person, NULL AS name, NULL AS sex, NULL AS born, NULL AS died, min(child.family) AS family
FROM $links AS link
INNER JOIN famsql_stated_people AS child ON link.child = child.person AND link.source = child.source
LEFT JOIN $people AS own ON link.parent = own.person AND own.family IS NOT NULL
WHERE child.family IS NOT NULL AND own.person IS NULL
GROUP BY link.parent;
