-- Those of the $people who are not masked, but for $withheld dates.
SELECT own.* FROM famsql_vitals AS own
INNER JOIN $people AS person ON own.person = person.number
LEFT JOIN $withheld AS secret ON person.id = secret.id AND own.date = secret.text
WHERE NOT person.is_masked AND secret.id IS NULL;
