-- Private: every link as each source states it, including those that were left out because of an error.
-- source: The source's number.
-- child: The child's number.
-- parent: The parent's number.
-- is_father: Whether the parent is said to be the father.
-- is_mother: Whether the parent is said to be the mother.
-- selfed: Whether the parent is said to be both.
-- kind_code: See famsql_kinds. NULL where the source does not say.
-- is_plain: Whether the row held two ordinary ids and nothing else.
SELECT source, child, parent, is_father, is_mother, selfed, kind_code, FALSE AS is_plain FROM famsql_stated_links
UNION ALL
SELECT
    source,
    child,
    parent,
    FALSE AS is_father,
    FALSE AS is_mother,
    FALSE AS selfed,
    NULL AS kind_code,
    TRUE AS is_plain
FROM famsql_plain_links;
