-- The recorded partners of the $chosen people, in the order of their marriages.
SELECT person.id AS person, partner.id AS partner, couple.kind
FROM famsql_unions AS couple
INNER JOIN $chosen AS person ON couple.person = person.number
INNER JOIN famsql_ids AS partner ON couple.partner = partner.number
ORDER BY couple.since NULLS LAST, person.id, partner.id;
