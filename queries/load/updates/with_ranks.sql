-- The $claims, and the $empty cells that erase, each with its source's position from the $ranks.
SELECT claim.*, place.position, place.is_update
FROM (
    SELECT person, source, field, kind_code, value, shown FROM $claims
    UNION ALL
    SELECT person, source, field, kind_code, value, shown FROM $empty
    WHERE erases
) AS claim
INNER JOIN $ranks AS place ON claim.source = place.source;
