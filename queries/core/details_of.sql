-- The number, id and facts of each of the $chosen people. Their birthday, which serves for sorting, is the number of
-- the middle day that their date of birth allows.
WITH births AS (
    SELECT
        vital.person,
        min(coalesce((vital.first_day + vital.last_day) // 2, vital.first_day, vital.last_day)) AS birthday
    FROM famsql_vitals AS vital
    WHERE vital.event = 'birth' AND vital.person IN (SELECT one.number FROM $chosen AS one)
    GROUP BY vital.person
)

SELECT person.number, person.id, facts.name, facts.sex, facts.born, facts.died, facts.family, births.birthday
FROM famsql_ids AS person
LEFT JOIN famsql_people AS facts ON person.number = facts.number
LEFT JOIN births ON person.number = births.person
WHERE person.number IN (SELECT one.number FROM $chosen AS one);
