-- The numbers (integer keys) of all partners, married or not, of the $chosen people. Without the + 0, SQLite would scan
-- all couples for each person.
SELECT DISTINCT partner.number
FROM couples
INNER JOIN famsql_ids AS person ON couples.person = person.id
INNER JOIN famsql_ids AS partner ON couples.partner = partner.id
WHERE person.number + 0 IN (SELECT one.number FROM $chosen AS one);
