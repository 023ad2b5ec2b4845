-- The first few updates' values that gave way to news at this $position, and how many did. $ranked are the claims, and
-- $seen is famsql_seen_values as it was before. A source that has only caught up with an update overtakes nothing.
WITH fields AS (
    SELECT person, field, kind_code, max(CASE WHEN is_update THEN since END) AS corrected FROM $ranked
    WHERE last_news = $position
    GROUP BY person, field, kind_code
),

earlier AS (
    SELECT person, field, kind_code, max(since) AS since FROM $seen
    GROUP BY person, field, kind_code
),

pairs AS (
    SELECT
        claim.person,
        claim.field,
        min(CASE WHEN claim.is_update THEN claim.shown END) AS old,
        min(CASE WHEN NOT claim.is_update THEN claim.shown END) AS new
    FROM $ranked AS claim
    INNER JOIN fields
        ON claim.person = fields.person AND claim.field = fields.field AND claim.kind_code = fields.kind_code
    LEFT JOIN earlier
        ON claim.person = earlier.person AND claim.field = earlier.field AND claim.kind_code = earlier.kind_code
    WHERE
        claim.since >= fields.corrected
        AND coalesce(earlier.since, 0) <= fields.corrected
        AND fields.corrected < $position
    GROUP BY claim.person, claim.field, claim.kind_code
    HAVING
        count(DISTINCT claim.value) > count(DISTINCT CASE WHEN claim.is_update THEN claim.value END)
        OR count(DISTINCT claim.value) > count(DISTINCT CASE WHEN NOT claim.is_update THEN claim.value END)
)

SELECT person.id, pairs.field, pairs.old, pairs.new, count(*) OVER () AS total
FROM famsql_ids AS person
INNER JOIN pairs ON person.number = pairs.person
ORDER BY person.id, pairs.field
LIMIT 3;
