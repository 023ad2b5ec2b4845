-- Everything that this load, and the store that it is appended to, say of links.
SELECT
    child,
    parent,
    is_father OR (selfed AND is_mother) AS is_father,
    is_mother OR (selfed AND is_father) AS is_mother,
    selfed,
    kind_code
FROM famsql_stated_links
UNION ALL
-- The same parent in two cells of one row.
SELECT child, parent, FALSE AS is_father, FALSE AS is_mother, TRUE AS selfed, min(kind_code) AS kind_code
FROM famsql_stated_links
WHERE may_self
GROUP BY source, line, child, parent
HAVING count(*) > 1
UNION ALL
SELECT child, parent, is_father, is_mother, selfed, kind_code FROM famsql_old_links;
