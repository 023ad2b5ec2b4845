-- The view `famsql_people` for an export: the facts of the $people, without the years of $private_events. A masked
-- (hidden) person keeps only their sex.
SELECT
    person.number,
    person.shown AS named_id,
    CASE WHEN NOT person.is_masked THEN facts.name END AS name,
    facts.sex,
    CASE WHEN NOT person.is_masked AND birth.id IS NULL THEN facts.born END AS born,
    CASE WHEN NOT person.is_masked AND death.id IS NULL THEN facts.died END AS died,
    CASE WHEN NOT person.is_masked THEN facts.family END AS family
FROM famsql_people AS facts
INNER JOIN $people AS person ON facts.number = person.number
LEFT JOIN $private_events AS birth ON person.id = birth.id AND birth.event = 'birth'
LEFT JOIN $private_events AS death ON person.id = death.id AND death.event = 'death';
