-- The first id among the $links that has different parents with different starts, with its first and last source.
-- One of its rows must meet the condition $is_new.
SELECT id, min(source) AS first_source, max(source) AS last_source
FROM $links
GROUP BY id
HAVING min(parents) <> max(parents) AND min(since) <> max(since) AND bool_or($is_new)
ORDER BY id
LIMIT 1;
