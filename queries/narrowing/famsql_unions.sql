-- The couples among the $people.
SELECT
    couple.person,
    couple.partner,
    couple.kind,
    CASE WHEN NOT (person.is_masked OR partner.is_masked) THEN couple.since END AS since
FROM famsql_unions AS couple
INNER JOIN $people AS person ON couple.person = person.number
INNER JOIN $people AS partner ON couple.partner = partner.number;
