-- The attributes of which someone has several known values. 10 and 10.0 are one.
WITH cells AS (
    SELECT id, attribute, CASE WHEN value LIKE '%.0' THEN substr(value, 1, length(value) - 2) ELSE value END AS value
    FROM famsql_known_values
),

several AS (
    SELECT attribute FROM cells
    GROUP BY id, attribute
    HAVING min(value) <> max(value)
)

SELECT DISTINCT attribute FROM several;
