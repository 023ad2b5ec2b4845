-- The $plain links (a bare child and parent) as they are stored, except those that the other $statements repeat.
SELECT
    link.child,
    link.parent,
    FALSE AS is_father,
    FALSE AS is_mother,
    FALSE AS selfed,
    0 AS kind_code,
    TRUE AS followed
FROM $plain AS link
LEFT JOIN (
    -- Without DISTINCT, SQLite would read all the statements again for each link.
    SELECT DISTINCT child, parent FROM $statements
    WHERE NOT is_plain
) AS fuller ON link.child = fuller.child AND link.parent = fuller.parent
WHERE fuller.child IS NULL AND link.child <> link.parent;
