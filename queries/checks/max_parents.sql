-- Someone has more parents than `load --max-parents` allows, which is $most. $links are their followed links.
-- severity: error
SELECT
    child.id AS person,
    child.id || ' has ' || count(*) || ' parents, such as ' || min(parent.id) || ' and ' || max(parent.id)
    || ', and the store allows ' || $most AS detail
FROM $links AS link
INNER JOIN famsql_ids AS child ON link.child = child.number
INNER JOIN famsql_ids AS parent ON link.parent = parent.number
GROUP BY child.id;
