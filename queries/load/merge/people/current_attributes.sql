-- The stated $values, without the $replaced claims, and without an unknown for which another source has a value. $ranks
-- gives the order of the sources. `is_fact` is false for a value that cannot contradict another: an unknown, or a cell
-- that describes a link.
WITH ranked AS (
    SELECT
        cell.*,
        CASE WHEN place.is_update AND cell.is_known THEN place.position ELSE 0 END AS outranks,
        count(CASE WHEN cell.is_known THEN 1 END) OVER own AS known,
        min(place.argument) OVER own <> max(place.argument) OVER own AS is_shared
    FROM $values AS cell
    INNER JOIN $ranks AS place ON cell.source = place.source
    WINDOW own AS (PARTITION BY cell.person, cell.attribute)
)

SELECT
    ranked.person,
    ranked.attribute,
    ranked.value,
    ranked.is_known,
    ranked.is_known AND ranked.of_person AS is_fact,
    ranked.outranks
FROM ranked
LEFT JOIN (SELECT DISTINCT person, source, field FROM $replaced) AS replaced
    ON
        ranked.person = replaced.person AND ranked.source = replaced.source
        AND replaced.field = 'attribute:' || ranked.attribute
WHERE replaced.person IS NULL AND (ranked.is_known OR ranked.known = 0 OR NOT ranked.is_shared);
