-- Each attribute among the merged values, and whether someone has several known values of it.
SELECT attribute, bool_or(has_several) AS has_several
FROM (
    SELECT attribute, FALSE AS has_several FROM famsql_merged
    UNION ALL
    SELECT attribute, NOT is_single AS has_several FROM famsql_merged_cells
) AS cell
GROUP BY attribute;
