-- The $attributes, without those that a later update replaces, and without the $unknowns for which another source has a
-- value. $ranks gives the order of the sources. `is_fact` is false for a value that cannot contradict another: an
-- unknown, a cell that describes a link, or one of the $repeated attributes.
WITH ranked AS (
    SELECT
        cell.id,
        cell.attribute,
        cell.value,
        place.position,
        place.argument,
        marker.word IS NULL AS is_known,
        marker.word IS NULL AND cell.of_person AND records.attribute IS NULL AS is_fact,
        CASE WHEN place.is_update AND marker.word IS NULL THEN place.position ELSE 0 END AS outranks
    FROM $attributes AS cell
    INNER JOIN $ranks AS place ON cell.source = place.source
    LEFT JOIN $unknowns AS marker ON cell.value = marker.word
    LEFT JOIN $repeated AS records ON cell.attribute = records.attribute
),

compared AS (
    SELECT
        ranked.*,
        max(ranked.outranks) OVER own AS cutoff,
        count(CASE WHEN ranked.is_known THEN 1 END) OVER own AS known,
        min(ranked.argument) OVER own <> max(ranked.argument) OVER own AS is_shared
    FROM ranked
    WINDOW own AS (PARTITION BY ranked.id, ranked.attribute)
)

SELECT id, attribute, value, is_fact, outranks FROM compared
WHERE position >= cutoff AND (is_known OR known = 0 OR NOT is_shared);
