-- The attributes that may have several values, such as repeated measurements: those for which one source or folder
-- (`argument` in $ranks) gives one person different values.
WITH several AS (
    SELECT cell.attribute
    FROM $attributes AS cell
    INNER JOIN $ranks AS place ON cell.source = place.source
    LEFT JOIN $unknowns AS marker ON cell.value = marker.word
    WHERE cell.of_person AND marker.word IS NULL
    GROUP BY place.argument, cell.id, cell.attribute
    HAVING min(cell.value) <> max(cell.value)
)

SELECT DISTINCT attribute FROM several;
