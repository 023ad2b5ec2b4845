-- One row for each link of a table that has one parent column, with that table's other columns, such as a quantity.
-- A link that is stated several times with different values has a row for each.
-- reads: famsql_links, famsql_ids, famsql_link_values, famsql_stated_parents
-- child: The child's id.
-- parent: The parent's id.
SELECT $columns  -- noqa: RF02
FROM famsql_links AS link
INNER JOIN famsql_ids AS younger ON link.child = younger.number
INNER JOIN famsql_ids AS elder ON link.parent = elder.number
LEFT JOIN (
    SELECT $slots  -- noqa: RF02
    FROM famsql_stated_parents AS stated
    INNER JOIN $direct_rows AS own ON stated.source = own.source AND stated.child = own.person $grouping
    UNION ALL
    SELECT DISTINCT $pivoted  -- noqa: AM01, RF02
    FROM famsql_link_values AS cell
    INNER JOIN famsql_detail_places AS col ON cell.attribute = col.attribute
    GROUP BY cell.child, cell.parent, cell.entry
) AS typed ON link.child = typed.child AND link.parent = typed.parent
-- Leave out the links that only GEDCOM files, or tables with several parent columns, state.
LEFT JOIN (
    SELECT child, parent FROM famsql_stated_parents
    WHERE $is_of_other_sources
    EXCEPT
    SELECT child, parent FROM famsql_stated_parents
    WHERE NOT $is_of_other_sources
) AS other ON link.child = other.child AND link.parent = other.parent
WHERE other.child IS NULL;
