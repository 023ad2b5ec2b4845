-- The ids of the people in $among who may be alive. That excludes those who died by their $own events, and those born
-- before $long_ago: the people in $ancient and their ancestors (the parents in the links $above), unless their
-- $earliest possible birth contradicts it.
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
