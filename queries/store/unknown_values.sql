-- The values in $attributes that mean unknown. They are the words in $unknowns, and -9 in the columns of PLINK's
-- $phenotypes.
SELECT DISTINCT cell.attribute, cell.value
FROM $attributes AS cell
WHERE
    cell.value IN (SELECT marker.word FROM $unknowns AS marker)
    OR (cell.value = '-9' AND cell.attribute IN (SELECT one.word FROM $phenotypes AS one));
