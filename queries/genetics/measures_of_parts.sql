-- What was $measured, with the label of each part that people were $placed in.
SELECT measured.position, parts.label, measured.measure, measured.value
FROM $measured AS measured
INNER JOIN (SELECT DISTINCT part, label FROM $placed) AS parts ON measured.part = parts.part;
