-- The rows of the command `diversity`. $measured holds the measures of each part of the group, and $placed gives each
-- part's label, which is a value of the column --by.
SELECT measured.position, parts.label, measured.measure, measured.value
FROM $measured AS measured
INNER JOIN (SELECT DISTINCT part, label FROM $placed) AS parts ON measured.part = parts.part;
