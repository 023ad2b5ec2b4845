-- The couples among the $people. The year goes if one of them is masked, or a wedding is among the $private_events.
WITH discreet AS (
    SELECT DISTINCT id FROM $private_events
    WHERE event IN ('marriage', 'partnership')
)

SELECT
    couple.person,
    couple.partner,
    couple.kind,
    CASE WHEN NOT (person.is_masked OR partner.is_masked) AND discreet.id IS NULL THEN couple.since END AS since
FROM famsql_unions AS couple
INNER JOIN $people AS person ON couple.person = person.number
INNER JOIN $people AS partner ON couple.partner = partner.number
LEFT JOIN discreet ON person.id = discreet.id;
