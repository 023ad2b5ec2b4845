-- The $links whose child has a child and whose parent has a parent. Every link on a cycle is among them.
SELECT link.child, link.parent
FROM $links AS link
WHERE
    link.child IN (SELECT below.parent FROM $links AS below)
    AND link.parent IN (SELECT above.child FROM $links AS above);
