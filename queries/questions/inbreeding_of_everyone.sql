-- Everyone's inbreeding. The temporary table `inbred` holds the values that are not 0.
SELECT numbered.id AS person, cast(coalesce(inbred.inbreeding, 0) AS DOUBLE) AS inbreeding
FROM famsql_numbered AS numbered
LEFT JOIN famsql_inbred AS inbred ON numbered.number = inbred.number;
