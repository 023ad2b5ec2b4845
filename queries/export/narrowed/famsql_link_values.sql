-- The view `famsql_link_values` for an export: the values of all links of the $people, including the $direct_values of
-- the sources' own tables. If anything is $masked or $withheld, a value stays only if it is among those $shown.
SELECT cell.*
FROM (
    SELECT child, parent, entry, attribute, value FROM famsql_link_values
    UNION ALL
    SELECT stated.child, stated.parent, 1 AS entry, own.attribute, own.value
    FROM $direct_values AS own
    INNER JOIN famsql_stated_parents AS stated ON own.source = stated.source AND own.person = stated.child
    WHERE own.is_known
) AS cell
INNER JOIN $people AS person ON cell.child = person.number
LEFT JOIN $shown AS shown ON cell.child = shown.person AND cell.attribute = shown.attribute AND cell.value = shown.value
WHERE shown.person IS NOT NULL OR NOT (EXISTS (SELECT 1 FROM $masked) OR EXISTS (SELECT 1 FROM $withheld));
