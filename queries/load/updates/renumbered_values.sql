-- The attributes among the replaced $claims that an update gave an id which has since become someone else's.
SELECT known.id, claim.source, replace(claim.field, 'attribute:', '') AS attribute, claim.value
FROM famsql_ids AS known
INNER JOIN $claims AS claim ON known.number = claim.person
INNER JOIN famsql_departures AS departure ON claim.person = departure.person
WHERE claim.is_update AND departure.is_renumbered AND claim.since < departure.position;
