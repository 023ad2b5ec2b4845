-- The view `famsql_unions` for an export: the couples among the $people. A couple's year is left out if either partner
-- is masked (hidden), or if a wedding of `person` is among the $private_events.
WITH masked AS (
    SELECT number FROM $people
    WHERE is_masked
),

discreet AS (
    SELECT person.number FROM $people AS person
    WHERE
        person.id IN (
            SELECT secret.id FROM $private_events AS secret
            WHERE secret.event IN ('marriage', 'partnership')
        )
)

SELECT
    couple.person,
    couple.partner,
    couple.kind,
    CASE
        WHEN couple.person IN (SELECT masked.number FROM masked) THEN NULL
        WHEN couple.partner IN (SELECT masked.number FROM masked) THEN NULL
        WHEN couple.person IN (SELECT discreet.number FROM discreet) THEN NULL
        ELSE couple.since
    END AS since
FROM famsql_unions AS couple
INNER JOIN $people AS person ON couple.person = person.number
WHERE couple.partner + 0 IN (SELECT one.number FROM $people AS one); -- without + 0, SQLite would try every pair
