-- The ids that now have a name and birth which they did not have $earlier, and which another id then had and has lost.
-- $earlier and $now have a row for each person who has a name.
WITH lost AS (
    SELECT id, name, coalesce(birth, '') AS birth FROM $earlier
    EXCEPT
    SELECT id, name, coalesce(birth, '') AS birth FROM $now
),

gained AS (
    SELECT id, name, coalesce(birth, '') AS birth FROM $now
    EXCEPT
    SELECT id, name, coalesce(birth, '') AS birth FROM $earlier
)

SELECT DISTINCT gained.id
FROM gained
INNER JOIN lost ON gained.name = lost.name AND gained.birth = lost.birth;
