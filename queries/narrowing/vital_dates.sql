-- Those of the $people who are not masked.
SELECT own.* FROM famsql_vital_dates AS own
INNER JOIN $people AS person ON own.person = person.number
WHERE NOT person.is_masked;
