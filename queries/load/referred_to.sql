-- The people whom the cells in famsql_referring name and, if $with_stored, those of the store. A final .0 is left off.
WITH cells AS (
    SELECT person FROM famsql_referring
    UNION
    SELECT child AS person FROM famsql_old_links
    WHERE $with_stored
    UNION
    SELECT parent AS person FROM famsql_old_links
    WHERE $with_stored
)

SELECT DISTINCT
    CASE WHEN cells.person LIKE '%.0' THEN substr(cells.person, 1, length(cells.person) - 2) ELSE cells.person END AS id
FROM cells
LEFT JOIN famsql_odd_words AS odd ON cells.person = odd.word
WHERE odd.word IS NULL AND ltrim(cells.person, '0') <> '';
