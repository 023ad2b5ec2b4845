-- The ids of those $among some numbers who may be alive, by their $signs. The links $above the people
-- who were born long ago lead to others who were.
SELECT person.id
FROM famsql_ids AS person
LEFT JOIN $signs AS sign ON person.number = sign.number
WHERE
    person.number IN (SELECT one.number FROM $among AS one)
    AND NOT coalesce(sign.has_died, FALSE)
    AND (
        coalesce(sign.is_recent, FALSE)
        OR NOT (
            coalesce(sign.was_there_long_ago, FALSE)
            OR person.number IN (SELECT link.parent FROM $above AS link)
        )
    );
