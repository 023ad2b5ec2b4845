-- How many links the store has of each kind. A selfed link, whose parent is father and mother, counts twice.
SELECT kinds.kind, totals.links
FROM (
    SELECT kind_code, sum(CASE WHEN selfed THEN 2 ELSE 1 END) AS links FROM famsql_links
    GROUP BY kind_code
) AS totals
INNER JOIN famsql_kinds AS kinds ON totals.kind_code = kinds.kind_code
ORDER BY kinds.kind_code;
