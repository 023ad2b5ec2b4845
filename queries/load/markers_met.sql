-- How often each marker stands for a parent, and a source in which it also has a row of its own.
SELECT
    cell AS marker,
    sum(CASE WHEN is_id THEN 0 ELSE 1 END) AS as_parent,
    min(CASE WHEN is_id THEN source END) AS source_of_row
FROM famsql_odd_cells
WHERE flaw = 'marker'
GROUP BY cell
ORDER BY cell;
