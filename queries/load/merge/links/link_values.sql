-- The values of some $links. For each link and attribute, the newest of these wins: the cells of the rows that state
-- the link ($statements), and a value that an update or an edit gave to the child alone.
-- $values are the children's cells, and $current their attributes after all corrections. $ranks orders the sources,
-- $seen says when a source's value became news, $erasing has the updates' columns whose empty cells erase, and $hidden
-- has the merged duplicates. `since` is the position of the load that brought a value.
WITH stated AS (
    SELECT DISTINCT
        link.source,
        link.line,
        coalesce(younger.merged_into, link.child) AS child,
        coalesce(elder.merged_into, link.parent) AS parent,
        place.argument,
        CASE WHEN place.is_update THEN place.position END AS since
    FROM $statements AS link
    INNER JOIN $ranks AS place ON link.source = place.source
    LEFT JOIN $hidden AS younger ON link.child = younger.number
    LEFT JOIN $hidden AS elder ON link.parent = elder.number
),

-- One file or folder (`argument`) may state a link in several rows.
numbered AS (
    SELECT
        *,
        row_number() OVER (PARTITION BY child, parent, argument ORDER BY source, line) AS entry,
        count(*) OVER (PARTITION BY child, parent, argument) AS entries
    FROM stated
),

news AS (
    SELECT person, field, kind_code AS parent, coalesce(max(since), 0) AS since FROM $seen
    GROUP BY person, field, kind_code
),

of_children AS (
    SELECT person, attribute, value, outranks AS since FROM $current
    WHERE is_known AND outranks >= $rank_of_edits
    UNION ALL
    SELECT coalesce(one.merged_into, cell.person) AS person, cell.attribute, cell.value, place.position AS since
    FROM $values AS cell
    INNER JOIN $ranks AS place ON cell.source = place.source
    LEFT JOIN $hidden AS one ON cell.person = one.number
    LEFT JOIN stated ON cell.source = stated.source AND cell.line = stated.line
    WHERE cell.is_known AND place.is_update AND stated.source IS NULL
),

candidates AS (
    SELECT
        link.child,
        link.parent,
        cell.attribute,
        cell.value,
        link.argument,
        link.entry,
        link.entries,
        coalesce(link.since, of_link.since, of_child.since, 0) AS since
    FROM numbered AS link
    INNER JOIN $values AS cell ON link.source = cell.source AND link.line = cell.line AND cell.is_known
    LEFT JOIN news AS of_link
        ON link.child = of_link.person AND link.parent = of_link.parent AND of_link.field = 'link:' || cell.attribute
    LEFT JOIN news AS of_child ON link.child = of_child.person AND of_child.field = 'attribute:' || cell.attribute
    UNION ALL
    SELECT link.child, link.parent, col.attribute, NULL AS value, link.argument, link.entry, link.entries, link.since
    FROM numbered AS link
    INNER JOIN $erasing AS col ON link.source = col.source
    UNION ALL
    SELECT link.child, link.parent, own.attribute, own.value, -1 AS argument, 1 AS entry, 1 AS entries, own.since
    FROM of_children AS own
    INNER JOIN $links AS link ON own.person = link.child
),

-- Two files that both give a value get entries of their own. An attribute that the child has lost is left out.
winners AS (
    SELECT
        cell.*,
        dense_rank() OVER (PARTITION BY cell.child, cell.parent, cell.attribute ORDER BY cell.argument) AS file,
        count(*) OVER (PARTITION BY cell.child, cell.parent, cell.attribute) = 1 AND cell.entries = 1 AS is_only
    FROM (SELECT *, max(since) OVER (PARTITION BY child, parent, attribute) AS newest FROM candidates) AS cell
    INNER JOIN (SELECT DISTINCT person, attribute FROM $current WHERE is_known) AS kept  -- noqa: LT14
        ON cell.child = kept.person AND cell.attribute = kept.attribute
    WHERE cell.since = cell.newest AND cell.value IS NOT NULL
)

-- A link's only value of an attribute goes into each of its entries.
SELECT winners.child, winners.parent, (own.file - 1) * 1000000 + own.entry AS entry, winners.attribute, winners.value
FROM winners
INNER JOIN (SELECT DISTINCT one.child, one.parent, one.file, one.entry FROM winners AS one) AS own
    ON winners.child = own.child AND winners.parent = own.parent
WHERE winners.is_only OR (winners.file = own.file AND winners.entry = own.entry);
