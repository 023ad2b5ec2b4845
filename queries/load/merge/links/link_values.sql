-- The values of the attributes in $titles for some $links, from the $values in the rows of their $statements. $current
-- has the children's attributes after all corrections, $ranks orders the sources, and $hidden has merged duplicates.
WITH stated AS (
    SELECT DISTINCT
        link.source,
        link.line,
        coalesce(younger.merged_into, link.child) AS child,
        coalesce(elder.merged_into, link.parent) AS parent,
        CASE WHEN place.is_update THEN place.position ELSE 0 END AS outranks
    FROM $statements AS link
    INNER JOIN $ranks AS place ON link.source = place.source
    LEFT JOIN $hidden AS younger ON link.child = younger.number
    LEFT JOIN $hidden AS elder ON link.parent = elder.number
),

-- The rows that stated each link last. A link that an edit made gets one empty row.
entries AS (
    SELECT
        link.child,
        link.parent,
        latest.source,
        latest.line,
        latest.outranks,
        row_number() OVER (PARTITION BY link.child, link.parent ORDER BY latest.source, latest.line) AS entry
    FROM $links AS link
    LEFT JOIN (SELECT *, max(outranks) OVER (PARTITION BY child, parent) AS highest FROM stated) AS latest
        ON link.child = latest.child AND link.parent = latest.parent AND latest.outranks = latest.highest
),

standing AS (
    SELECT person, attribute, max(outranks) AS outranks, min(value) AS value, count(DISTINCT $comparable) AS spellings
    FROM $current
    WHERE is_known
    GROUP BY person, attribute
),

-- A cell does not count if its attribute was erased, or if it belongs to an update that a newer value has ended.
cells AS (
    SELECT stated.*, cell.attribute, cell.value
    FROM stated
    INNER JOIN $values AS cell ON stated.source = cell.source AND stated.line = cell.line
    INNER JOIN standing ON stated.child = standing.person AND cell.attribute = standing.attribute
    WHERE cell.is_known AND stated.outranks <= standing.outranks
),

candidates AS (
    -- First comes a value that was given to the child alone, by an edit or by a row without a parent.
    SELECT entries.child, entries.parent, entries.entry, standing.attribute, standing.value, 1 AS choice, 0 AS outranks
    FROM entries
    INNER JOIN standing ON entries.child = standing.person AND standing.spellings = 1
    LEFT JOIN cells
        ON standing.person = cells.child AND standing.attribute = cells.attribute AND standing.outranks = cells.outranks
    WHERE cells.child IS NULL
    UNION ALL
    -- Then comes the row's own cell, and then what earlier rows gave the same link.
    SELECT entries.child, entries.parent, entries.entry, cells.attribute, cells.value, 2 AS choice, cells.outranks
    FROM entries
    INNER JOIN cells ON entries.child = cells.child AND entries.parent = cells.parent
    WHERE (entries.source = cells.source AND entries.line = cells.line) OR entries.outranks > cells.outranks
),

ranked AS (
    SELECT *, rank() OVER (PARTITION BY child, parent, entry, attribute ORDER BY choice ASC, outranks DESC) AS place
    FROM candidates
)

SELECT child, parent, entry, attribute, min(value) AS value
FROM ranked
WHERE place = 1 AND attribute IN (SELECT col.title FROM $titles AS col)
GROUP BY child, parent, entry, attribute
HAVING min(value) = max(value);
