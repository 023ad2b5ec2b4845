-- The ids of those $among some numbers who may be alive. The others have their $own death, or were born before
-- $long_ago: the $ancient, and the parents in the links $above those, unless their $earliest birth contradicts it.
WITH born_long_ago AS (
    SELECT number FROM $ancient
    UNION
    SELECT link.parent AS number FROM $above AS link
    EXCEPT
    SELECT number FROM $earliest
    WHERE earliest_birth >= $long_ago
),

alive AS (
    SELECT one.number FROM $among AS one
    EXCEPT
    SELECT number FROM $own
    WHERE has_died
    EXCEPT
    SELECT number FROM born_long_ago
)

SELECT person.id FROM famsql_ids AS person
WHERE person.number IN (SELECT alive.number FROM alive);
