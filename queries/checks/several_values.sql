-- Someone has several values of an attribute, so that cell of the view details is NULL. That is normal, and is not
-- reported, where each of their links has one value of its own, as a part has a quantity in each assembly.
-- severity: warning
-- reads: famsql_merged_cells, famsql_ids, famsql_link_values
WITH of_links AS (
    SELECT child, attribute
    FROM (
        SELECT child, attribute, count(DISTINCT value) AS its_values FROM famsql_link_values
        GROUP BY child, parent, attribute
    ) AS link
    GROUP BY child, attribute
    HAVING count(*) > 1 AND max(its_values) = 1
)

SELECT
    person.id AS person,
    person.id || ' has several values of ' || cell.attribute || ', such as ' || substr(cell.value, 1, 60) || ' and '
    || substr(cell.other, 1, 60) AS detail
FROM famsql_ids AS person
INNER JOIN famsql_merged_cells AS cell ON person.number = cell.person
LEFT JOIN of_links ON cell.person = of_links.child AND cell.attribute = of_links.attribute
WHERE NOT cell.is_single AND of_links.child IS NULL;
