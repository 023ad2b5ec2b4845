-- For each of the $chosen people, the number of their siblings who are not chosen. No row means none.
-- A sire may have 100,000 children, too many to pair with each other. So the children of a person's most prolific
-- parent are taken as one count, and only those of the other parents are looked at one by one.
WITH links_of_chosen AS (
    SELECT person.id AS person, link.parent
    FROM famsql_followed AS link
    INNER JOIN $chosen AS person ON link.child = person.number
),

links_left_out AS (
    SELECT link.child, link.parent
    FROM famsql_followed AS link
    LEFT JOIN $chosen AS child ON link.child = child.number
    WHERE child.number IS NULL AND link.parent IN (SELECT own.parent FROM links_of_chosen AS own)
),

counts_by_parent AS (
    SELECT parent, count(*) AS children FROM links_left_out
    GROUP BY parent
),

ranked_parents AS (
    SELECT
        own.person,
        own.parent,
        brood.children,
        first_value(own.parent) OVER (PARTITION BY own.person ORDER BY brood.children DESC, own.parent ASC) AS prolific
    FROM links_of_chosen AS own
    INNER JOIN counts_by_parent AS brood ON own.parent = brood.parent
),

sibling_counts AS (
    SELECT person, children AS siblings FROM ranked_parents
    WHERE parent = prolific
    UNION ALL
    SELECT own.person, count(DISTINCT sibling.child) AS siblings
    FROM ranked_parents AS own
    INNER JOIN links_left_out AS sibling ON own.parent = sibling.parent
    LEFT JOIN links_left_out AS counted ON sibling.child = counted.child AND own.prolific = counted.parent
    WHERE own.parent <> own.prolific AND counted.child IS NULL
    GROUP BY own.person
)

SELECT person, cast(sum(siblings) AS BIGINT) AS siblings FROM sibling_counts
GROUP BY person;
