-- Everyone whom the rest of $last steps reach, going down from the people $above.
WITH RECURSIVE down (number, steps) AS (
    SELECT number, steps FROM $above
    UNION
    SELECT link.child, down.steps + 1
    FROM down
    INNER JOIN famsql_followed AS link ON down.number = link.parent
    WHERE down.steps < $last
)

SELECT DISTINCT number FROM down;
