-- The $chosen people with their steps, plus their identical twins at two steps more, as for any sibling.
SELECT number, steps FROM $chosen
UNION ALL
SELECT other.person AS number, cast(one.steps + 2 AS INTEGER) AS steps
FROM $chosen AS one
INNER JOIN famsql_twins AS twin ON one.number = twin.person
INNER JOIN famsql_twins AS other ON twin.original = other.original;
