-- One row for each ordered pair of people who share a parent.
-- person: One sibling's id.
-- sibling: The other's id.
-- kind: full, half, or unknown (one parent shared, another not recorded).
WITH links AS (
    SELECT
        child,
        parent,
        selfed,
        selfed OR count(*) OVER (PARTITION BY child) > 1 AS has_both_parents
    FROM famsql_links
    WHERE followed
)

SELECT
    mine.child AS person,
    theirs.child AS sibling,
    CASE
        WHEN sum(CASE WHEN mine.selfed AND theirs.selfed THEN 2 ELSE 1 END) > 1 THEN 'full'
        WHEN bool_and(mine.has_both_parents AND theirs.has_both_parents) THEN 'half'
        ELSE 'unknown'
    END AS kind
FROM links AS mine
INNER JOIN links AS theirs ON mine.parent = theirs.parent AND mine.child <> theirs.child
GROUP BY mine.child, theirs.child;
