-- The links to store: the $merged ones that are not $contested, and the $plain ones (a bare child and parent) that no
-- merged link repeats.
SELECT link.child, link.parent, link.is_father, link.is_mother, link.selfed, link.kind_code, kinds.followed
FROM $merged AS link
INNER JOIN famsql_kinds AS kinds ON link.kind_code = kinds.kind_code
LEFT JOIN $contested AS dispute ON link.child = dispute.child AND link.parent = dispute.parent
WHERE dispute.child IS NULL
UNION ALL
SELECT
    link.child,
    link.parent,
    FALSE AS is_father,
    FALSE AS is_mother,
    FALSE AS selfed,
    0 AS kind_code,
    TRUE AS followed
FROM $plain AS link
LEFT JOIN $merged AS fuller ON link.child = fuller.child AND link.parent = fuller.parent
WHERE fuller.child IS NULL AND link.child <> link.parent;
