-- The rows of `kinship --mean`. $measured holds the values by people's numbers, and this looks up their ids.
SELECT person.id AS person, measured.mean_kinship, measured.known
FROM $measured AS measured
INNER JOIN famsql_ids AS person ON measured.number = person.number;
