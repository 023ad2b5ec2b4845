-- The values among the $attributes that are $unknowns. PLINK also writes -9 for its $phenotypes.
SELECT DISTINCT cell.attribute, cell.value
FROM $attributes AS cell
WHERE
    cell.value IN (SELECT marker.word FROM $unknowns AS marker)
    OR (cell.value = '-9' AND cell.attribute IN (SELECT one.word FROM $phenotypes AS one));
