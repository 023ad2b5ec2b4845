-- One row for each ordered pair of people who are a recorded family's couple, or who share a child.
-- reads: famsql_unions, famsql_links, famsql_ids
-- person: One's id.
-- partner: The other's id.
-- kind: married, divorced, partners (a recorded family without a marriage) or parents (they only share a child).
-- since: The year in which they married, or NULL.
WITH pairs AS (
    SELECT person, partner, kind, since FROM famsql_unions
    UNION ALL
    SELECT DISTINCT mine.parent AS person, theirs.parent AS partner, 'parents' AS kind, cast(NULL AS INTEGER) AS since
    FROM famsql_links AS mine
    INNER JOIN famsql_links AS theirs
        ON mine.child = theirs.child AND mine.kind_code = theirs.kind_code AND mine.parent <> theirs.parent
    LEFT JOIN famsql_unions AS recorded ON mine.parent = recorded.person AND theirs.parent = recorded.partner
    WHERE recorded.person IS NULL AND mine.kind_code <= 1 -- by birth or adoption
)

SELECT person.id AS person, partner.id AS partner, pairs.kind, pairs.since
FROM pairs
INNER JOIN famsql_ids AS person ON pairs.person = person.number
INNER JOIN famsql_ids AS partner ON pairs.partner = partner.number;
