-- The ids that have a row, among the $people or as a child in the $plain links (those stored as two numbers), and
-- whether that row has a parent cell.
SELECT id, bool_or(has_parent_cell) AS has_parent_cell
FROM (
    SELECT id, FALSE AS has_parent_cell FROM $people
    UNION ALL
    SELECT id, TRUE AS has_parent_cell FROM $parents
    UNION ALL
    SELECT person.id, TRUE AS has_parent_cell FROM famsql_ids AS person
    WHERE person.number IN (SELECT link.child FROM $plain AS link)
) AS listed
WHERE id IS NOT NULL
GROUP BY id;
