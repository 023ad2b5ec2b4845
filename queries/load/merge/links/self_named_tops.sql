-- The people who mark the top of a tree by naming themselves as their only parent. This holds only in those $sources
-- that have no other kind of top, which is a person of that source who has no parent in any source. An update holds
-- only some rows of its table, so for it any source's top counts. $listed are the people who have rows.
WITH own_links AS (
    SELECT link.source, link.child, link.parent FROM famsql_statements AS link
    WHERE link.source IN (SELECT chosen.source FROM $sources AS chosen)
),

mentioned AS (
    SELECT source, parent AS person FROM own_links
    UNION
    SELECT listed.source, listed.person FROM $listed AS listed
),

without_parents AS (
    SELECT DISTINCT mentioned.source
    FROM mentioned
    LEFT JOIN (SELECT DISTINCT link.child FROM famsql_statements AS link) AS with_parent
        ON mentioned.person = with_parent.child
    WHERE with_parent.child IS NULL
),

with_other_tops AS (
    SELECT source FROM without_parents
    UNION
    SELECT chosen.source FROM $sources AS chosen
    WHERE chosen.is_update AND (SELECT count(*) FROM without_parents) > 0
)

SELECT own_links.child AS person
FROM own_links
LEFT JOIN with_other_tops ON own_links.source = with_other_tops.source
WHERE with_other_tops.source IS NULL
GROUP BY own_links.source, own_links.child
HAVING min(own_links.parent) = own_links.child AND max(own_links.parent) = own_links.child;
