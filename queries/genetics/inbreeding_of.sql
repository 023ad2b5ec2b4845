-- The inbreeding of the $people. $inbred holds the values that are not 0.
SELECT person.id AS person, cast(coalesce(found.inbreeding, 0) AS DOUBLE) AS inbreeding
FROM $people AS person
LEFT JOIN $inbred AS found ON person.number = found.number;
