-- The $attributes whose commas may be decimal commas. They occur in the semicolon-separated $sources, and no other
-- source has a comma in them.
SELECT cell.attribute
FROM $attributes AS cell
LEFT JOIN $sources AS semicolons ON cell.source = semicolons.source
GROUP BY cell.attribute
HAVING bool_or(semicolons.source IS NOT NULL) AND NOT bool_or(semicolons.source IS NULL AND cell.value LIKE '%,%');
