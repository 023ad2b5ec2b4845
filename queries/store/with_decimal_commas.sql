-- The $attributes in which only $sources that are separated by semicolons have commas.
SELECT cell.attribute
FROM $attributes AS cell
LEFT JOIN $sources AS semicolons ON cell.source = semicolons.source
GROUP BY cell.attribute
HAVING bool_or(semicolons.source IS NOT NULL) AND NOT bool_or(semicolons.source IS NULL AND cell.value LIKE '%,%');
