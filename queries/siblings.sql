-- One row for each ordered pair of people who share a parent.
-- reads: famsql_followed, famsql_ids
-- person: One sibling's id.
-- sibling: The other's id.
-- kind: full, half or unknown (another parent not recorded) by birth; else adoptive, foster, step or non-birth.
WITH links AS (
    SELECT
        child,
        parent,
        selfed,
        kind_code,
        selfed OR count(CASE WHEN kind_code = 0 THEN 1 END) OVER (PARTITION BY child) > 1 AS has_both_parents
    FROM famsql_followed
),

-- One row for each parent whom two children share. The kind_code is 0 if both links are by birth.
shared AS (
    SELECT
        mine.child AS person,
        theirs.child AS sibling,
        CASE WHEN mine.kind_code > theirs.kind_code THEN mine.kind_code ELSE theirs.kind_code END AS kind_code,
        CASE WHEN mine.selfed AND theirs.selfed THEN 2 ELSE 1 END AS parents,
        mine.has_both_parents AND theirs.has_both_parents AS all_recorded
    FROM links AS mine
    INNER JOIN links AS theirs ON mine.parent = theirs.parent AND mine.child <> theirs.child
),

pairs AS (
    SELECT
        person,
        sibling,
        CASE min(kind_code)
            WHEN 0
                THEN CASE
                        WHEN sum(CASE WHEN kind_code = 0 THEN parents END) > 1 THEN 'full'
                        WHEN bool_or(kind_code = 0 AND all_recorded) THEN 'half'
                        ELSE 'unknown'
                    END
            WHEN 1 THEN 'adoptive'
            WHEN 2 THEN 'foster'
            WHEN 3 THEN 'step'
            ELSE 'non-birth'
        END AS kind
    FROM shared
    GROUP BY person, sibling
)

SELECT person.id AS person, sibling.id AS sibling, pairs.kind
FROM pairs
INNER JOIN famsql_ids AS person ON pairs.person = person.number
INNER JOIN famsql_ids AS sibling ON pairs.sibling = sibling.number;
