-- The attributes of which someone has several known values.
WITH several AS (
    SELECT attribute FROM famsql_known_values
    GROUP BY id, attribute
    HAVING min(plain) <> max(plain)
)

SELECT DISTINCT attribute FROM several;
