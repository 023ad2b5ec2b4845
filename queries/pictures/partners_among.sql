-- The partners of the $chosen people, by the rule of the view `couples`. A partner who is also chosen has a row of
-- their own. All of a person's other partners share one row, which has their count and a NULL partner.
WITH pairs_of_chosen AS (
    SELECT couple.person, couple.partner
    FROM famsql_spouses AS couple
    WHERE couple.person IN (SELECT one.number FROM $chosen AS one)
    UNION
    SELECT mine.parent AS person, theirs.parent AS partner
    FROM famsql_links AS mine
    INNER JOIN famsql_links AS theirs
        ON mine.child = theirs.child AND mine.kind_code = theirs.kind_code AND mine.parent <> theirs.parent
    WHERE
        mine.kind_code <= 1 -- by birth or adoption
        AND mine.parent IN (SELECT one.number FROM $chosen AS one)
)

SELECT person.id AS person, partner.id AS partner, count(*) AS partners
FROM pairs_of_chosen AS pair
INNER JOIN $chosen AS person ON pair.person = person.number
LEFT JOIN $chosen AS partner ON pair.partner = partner.number
GROUP BY person.id, partner.id;
