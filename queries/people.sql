-- One row for each person, including those named only as a parent.
-- reads: famsql_ids, famsql_people
-- id: Text, exactly as the source wrote it.
-- name: The name, or NULL.
-- sex: M, F or NULL.
-- born: The year of birth, or NULL. Years B.C. are negative.
-- died: The year of death, or NULL.
SELECT person.id, facts.name, facts.sex, facts.born, facts.died
FROM famsql_ids AS person
LEFT JOIN famsql_people AS facts ON person.number = facts.number;
