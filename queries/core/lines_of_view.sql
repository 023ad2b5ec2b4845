-- Those $lines that the $view has: ancestors and bridge keep each pair's nearest generation, and lineage keeps all.
SELECT descendant, ancestor, min(generation) AS generation
FROM (
    SELECT *, CASE WHEN $view = 'lineage' THEN generation END AS distance FROM $lines
    WHERE generation > 0 OR $view = 'bridge'
) AS line
GROUP BY descendant, ancestor, distance;
