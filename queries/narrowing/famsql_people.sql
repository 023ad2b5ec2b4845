-- The facts of the $people. The masked keep their sex.
SELECT
    person.number,
    person.shown AS id,
    CASE WHEN NOT person.is_masked THEN facts.name END AS name,
    facts.sex,
    CASE WHEN NOT person.is_masked THEN facts.born END AS born,
    CASE WHEN NOT person.is_masked THEN facts.died END AS died,
    CASE WHEN NOT person.is_masked THEN facts.family END AS family
FROM famsql_people AS facts
INNER JOIN $people AS person ON facts.number = person.number;
