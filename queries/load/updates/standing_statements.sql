-- The $statements of links, without those that the $replaced claims end, and without the links to people who are $gone.
-- A selfing ends with either of its links.
WITH ended AS (
    SELECT person, source, field, kind_code FROM $replaced
    WHERE NOT by_update AND field IN ('father', 'mother', 'parent')
),

changed AS (
    SELECT DISTINCT person, source FROM ended
)

SELECT
    link.source,
    link.child,
    link.parent,
    link.is_father,
    link.is_mother,
    link.selfed AND changed.person IS NULL AS selfed,
    link.kind_code,
    link.is_plain
FROM $statements AS link
LEFT JOIN ended
    ON
        link.child = ended.person AND link.source = ended.source AND coalesce(link.kind_code, 0) = ended.kind_code
        AND ended.field = CASE WHEN link.is_father THEN 'father' WHEN link.is_mother THEN 'mother' ELSE 'parent' END
LEFT JOIN changed ON link.child = changed.person AND link.source = changed.source
LEFT JOIN $gone AS gone ON link.parent = gone.person
WHERE
    ended.person IS NULL
    AND gone.person IS NULL
    AND (link.is_father OR link.is_mother OR NOT link.selfed OR changed.person IS NULL);
