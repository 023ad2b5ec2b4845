-- One row for each person, with a typed column for each attribute after those of the view people.
-- reads: people, famsql_detail_cells
-- id: Text, exactly as the source wrote it.
-- name: The name, or NULL.
-- sex: M, F or NULL.
-- born: The year of birth, or NULL. Years B.C. are negative.
-- died: The year of death, or NULL.
SELECT * -- noqa: disable=RF02,ST07
FROM people
LEFT JOIN (
    -- The store's own columns are filled in here.
    SELECT $typed_columns FROM famsql_detail_cells
    GROUP BY id
) AS typed USING (id);
