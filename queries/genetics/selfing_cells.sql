-- The known values of the attributes that count generations of selfing, whose names are the $titles.
SELECT person, attribute, value FROM famsql_values
WHERE is_known AND attribute IN (SELECT named.title FROM $titles AS named);
