-- The ids that a renumbering has given to someone who had another id $earlier, going by their name and birth. A
-- newcomer may have the name of someone who left, so there are none unless one of them was someone else's id, or most
-- people have a new id. $earlier and $now have a row for each person who has a name.
WITH lost AS (
    SELECT id, name, coalesce(birth, '') AS birth FROM $earlier
    EXCEPT
    SELECT id, name, coalesce(birth, '') AS birth FROM $now
),

gained AS (
    SELECT id, name, coalesce(birth, '') AS birth FROM $now
    EXCEPT
    SELECT id, name, coalesce(birth, '') AS birth FROM $earlier
),

moved AS (
    SELECT DISTINCT gained.id
    FROM gained
    INNER JOIN lost ON gained.name = lost.name AND gained.birth = lost.birth
)

SELECT moved.id FROM moved
WHERE
    (
        SELECT count(*) FROM moved AS one
        INNER JOIN lost ON one.id = lost.id
    ) > 0
    OR (SELECT 2 * count(*) FROM moved AS counted) > (SELECT greatest(count(*), 2) FROM $earlier); -- noqa: AL05
