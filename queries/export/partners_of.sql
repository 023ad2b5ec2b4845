-- The numbers of the partners of the $chosen people, of any kind.
-- Without the + 0, SQLite would scan all couples for each.
SELECT DISTINCT partner.number
FROM couples
INNER JOIN famsql_ids AS person ON couples.person = person.id
INNER JOIN famsql_ids AS partner ON couples.partner = partner.id
WHERE person.number + 0 IN (SELECT one.number FROM $chosen AS one);
