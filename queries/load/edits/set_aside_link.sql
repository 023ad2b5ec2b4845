-- Returns a row if the link from $child to $parent was set aside: the sources' $statements have it, and the child has
-- an error. The link may name a $hidden duplicate of either person instead.
WITH numbers AS (
    SELECT id, number FROM famsql_ids
    WHERE id IN ($child, $parent)
),

aliases AS (
    SELECT id, number FROM numbers
    UNION ALL
    SELECT numbers.id, hidden.number
    FROM numbers
    INNER JOIN $hidden AS hidden ON numbers.number = hidden.merged_into
)

SELECT 1 AS found
FROM $statements AS link
INNER JOIN aliases AS child ON link.child = child.number AND child.id = $child
INNER JOIN aliases AS parent ON link.parent = parent.number AND parent.id = $parent
WHERE
    EXISTS (
        SELECT 1 FROM famsql_problems AS finding
        WHERE finding.person = $child AND finding.severity = 'error'
    );
