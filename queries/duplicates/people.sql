-- Everyone, by id, with the first source that has a row for them. `is_unnamed` is for a name such as `Baby Smith`.
SELECT
    person.number,
    person.id,
    facts.name,
    facts.sex,
    min(listed.source) AS source,
    count(unnamed.person) AS is_unnamed
FROM famsql_ids AS person
LEFT JOIN famsql_people AS facts ON person.number = facts.number
-- Without the cast, SQLite would scan these rows for each person.
LEFT JOIN (SELECT DISTINCT cast(person AS INTEGER) AS person, source FROM famsql_listed) AS listed
    ON person.number = listed.person
LEFT JOIN famsql_unnamed AS unnamed ON person.number = unnamed.person
GROUP BY person.number, person.id, facts.name, facts.sex
ORDER BY person.id;
