-- Full names, joined from the first, middle and last names among the $attributes; $parts says which is which. A person
-- whose parts disagree gets two different names. A value that is not `is_known`, such as a merged duplicate's or the
-- surname Null, counts only where there is no other.
WITH own AS (
    SELECT
        cell.person,
        titled.part,
        coalesce(min(CASE WHEN cell.is_known THEN cell.value END), min(cell.value)) || ' ' AS one,
        coalesce(max(CASE WHEN cell.is_known THEN cell.value END), min(cell.value)) || ' ' AS other
    FROM $attributes AS cell
    INNER JOIN $parts AS titled ON cell.attribute = titled.attribute
    WHERE cell.value NOT IN (SELECT marker.word FROM $no_names AS marker)
    GROUP BY cell.person, titled.part
),

readings AS (
    SELECT person, part, 1 AS reading, one AS word FROM own
    UNION ALL
    SELECT person, part, 2 AS reading, other AS word FROM own
)

SELECT
    person,
    rtrim(
        coalesce(max(CASE WHEN part = 0 THEN word END), '')
        || coalesce(max(CASE WHEN part = 1 THEN word END), '')
        || coalesce(max(CASE WHEN part = 2 THEN word END), '')
    ) AS name
FROM readings
GROUP BY person, reading;
