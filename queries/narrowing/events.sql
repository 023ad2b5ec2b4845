-- The events of the $people, but for those in which any of the $masked has a part.
SELECT own.* FROM famsql_events AS own
INNER JOIN $people AS person ON own.person = person.number
LEFT JOIN famsql_ids AS partner ON own.partner = partner.number
LEFT JOIN $masked AS mask ON partner.id = mask.id
WHERE NOT person.is_masked AND mask.id IS NULL;
