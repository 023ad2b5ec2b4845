-- Private: each couple that a GEDCOM family or a column of spouses records, once in each order.
-- reads: famsql_aliases
-- person: One partner's number.
-- partner: The other partner's number.
WITH pairs AS (
    SELECT one.number AS one, other.number AS other
    FROM famsql_stated_couples AS said
    INNER JOIN famsql_aliases AS one ON said.one = one.id
    INNER JOIN famsql_aliases AS other ON said.other = other.id
    WHERE one.number <> other.number
)

SELECT one AS person, other AS partner FROM pairs
UNION
SELECT other AS person, one AS partner FROM pairs;
