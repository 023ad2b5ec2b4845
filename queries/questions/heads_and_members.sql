-- Each person beside each of their children and recorded partners.
SELECT parent AS head, child AS member FROM parents
UNION ALL
SELECT person.id AS head, partner.id AS member
FROM famsql_spouses AS pair
INNER JOIN famsql_ids AS person ON pair.person = person.number
INNER JOIN famsql_ids AS partner ON pair.partner = partner.number;
