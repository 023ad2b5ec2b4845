-- One row for each person, with a typed column for each attribute after those of the view people.
-- reads: famsql_ids, famsql_people, famsql_detail_cells
-- id: Text, exactly as the source wrote it.
-- name: The name, or NULL.
-- sex: M, F or NULL.
-- born: The year of birth, or NULL. Years B.C. are negative.
-- died: The year of death, or NULL.
SELECT $columns  -- noqa: RF02
FROM famsql_ids AS person
LEFT JOIN famsql_people AS facts ON person.number = facts.number
LEFT JOIN (
    SELECT $combined FROM (
        SELECT * FROM $direct_rows
        UNION ALL
        SELECT $pivoted FROM famsql_detail_cells
        GROUP BY person
    ) AS every_row $grouping
) AS typed ON person.number = typed.person;
