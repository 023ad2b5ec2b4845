-- The $links both of whose ids are among the $numbers, as statements.
SELECT
    link.source,
    child.number AS child,
    parent.number AS parent,
    FALSE AS is_father,
    FALSE AS is_mother,
    FALSE AS selfed,
    NULL AS kind_code,
    TRUE AS is_plain
FROM $links AS link
INNER JOIN $numbers AS child ON link.child = child.id
INNER JOIN $numbers AS parent ON link.parent = parent.id;
