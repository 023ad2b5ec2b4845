-- The ids of those $among some numbers who may be alive. The others have their $own death, or were born before
-- $long_ago: the $ancient, and the parents in the links $above those, unless their $earliest birth contradicts it.
SELECT person.id
FROM famsql_ids AS person
LEFT JOIN $own AS own ON person.number = own.number
LEFT JOIN $earliest AS bound ON person.number = bound.number
WHERE
    person.number IN (SELECT one.number FROM $among AS one)
    AND NOT coalesce(own.has_died, FALSE)
    AND (
        coalesce(bound.earliest_birth >= $long_ago, FALSE)
        OR NOT (
            person.number IN (SELECT one.number FROM $ancient AS one)
            OR person.number IN (SELECT link.parent FROM $above AS link)
        )
    );
