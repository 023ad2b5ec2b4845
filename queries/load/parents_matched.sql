-- For each table with names, how many of its parents are ids of this load, and how many are names.
WITH named AS (
    SELECT DISTINCT cells.source, cells.parent
    FROM famsql_parent_cells AS cells
    INNER JOIN famsql_sources AS sources ON cells.source = sources.source
    WHERE sources.has_names AND cells.parent IS NOT NULL AND cells.marker IS NULL
)

SELECT named.source, count(ids.id) AS as_ids, count(names.name) AS as_names
FROM named
LEFT JOIN (SELECT DISTINCT id FROM famsql_rows) AS ids ON named.parent = ids.id
LEFT JOIN (SELECT DISTINCT name FROM famsql_rows) AS names ON named.parent = names.name
GROUP BY named.source
ORDER BY named.source;
