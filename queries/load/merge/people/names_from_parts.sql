-- Full names, joined from the first, middle and last names among the $attributes; $parts says which is which. A person
-- whose parts disagree gets two different names.
WITH own AS (
    SELECT cell.id, titled.part, min(cell.value) || ' ' AS one, max(cell.value) || ' ' AS other
    FROM $attributes AS cell
    INNER JOIN $parts AS titled ON cell.attribute = titled.attribute
    WHERE cell.value NOT IN (SELECT marker.word FROM $no_names AS marker)
    GROUP BY cell.id, titled.part
),

readings AS (
    SELECT id, part, 1 AS reading, one AS word FROM own
    UNION ALL
    SELECT id, part, 2 AS reading, other AS word FROM own
)

SELECT
    id,
    rtrim(
        coalesce(max(CASE WHEN part = 0 THEN word END), '')
        || coalesce(max(CASE WHEN part = 1 THEN word END), '')
        || coalesce(max(CASE WHEN part = 2 THEN word END), '')
    ) AS name
FROM readings
GROUP BY id, reading;
