-- The numbers of the partners of the $chosen people, of any kind.
SELECT DISTINCT partner.number
FROM couples
INNER JOIN famsql_ids AS person ON couples.person = person.id
INNER JOIN famsql_ids AS partner ON couples.partner = partner.id
WHERE person.number IN (SELECT one.number FROM $chosen AS one);
