-- The links that neither start nor end a line. A link on a cycle is always among them.
SELECT link.child, link.parent
FROM famsql_untrimmed AS link
WHERE
    link.child IN (SELECT below.parent FROM famsql_untrimmed AS below)
    AND link.parent IN (SELECT above.child FROM famsql_untrimmed AS above);
