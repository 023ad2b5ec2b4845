-- The attributes to store: the $current ones that are not $disputed.
SELECT cell.id, cell.attribute, cell.value
FROM $current AS cell
LEFT JOIN $disputed AS dispute ON cell.id = dispute.id AND cell.attribute = dispute.attribute
WHERE dispute.id IS NULL;
