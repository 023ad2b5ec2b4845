-- The $disputed attributes, except those that may have several values, such as repeated measurements. Those are the
-- attributes for which one source or folder (`argument` in $ranks) gives one person different $values.
WITH repeated AS (
    SELECT cell.attribute
    FROM $values AS cell
    INNER JOIN $ranks AS place ON cell.source = place.source
    WHERE cell.of_person AND cell.is_known AND cell.attribute IN (SELECT dispute.attribute FROM $disputed AS dispute)
    GROUP BY place.argument, cell.person, cell.attribute
    HAVING min(cell.value) <> max(cell.value)
)

SELECT * FROM $disputed
WHERE attribute NOT IN (SELECT repeated.attribute FROM repeated);
