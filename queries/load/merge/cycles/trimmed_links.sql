-- The $links that neither start nor end a line. A link on a cycle is always among them.
SELECT link.child, link.parent
FROM $links AS link
WHERE
    link.child IN (SELECT below.parent FROM $links AS below)
    AND link.parent IN (SELECT above.child FROM $links AS above);
