-- The $current attributes that are not $disputed.
SELECT cell.*
FROM $current AS cell
LEFT JOIN $disputed AS dispute ON cell.person = dispute.person AND cell.attribute = dispute.attribute
WHERE dispute.person IS NULL;
