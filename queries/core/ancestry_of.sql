-- The links from the $chosen people, and from all their ancestors, to their parents. Only the kinds of link that the
-- store follows count, and with $birth_only only birth links (kind_code 0).
WITH RECURSIVE reached (number) AS (
    SELECT cast(number AS INTEGER) FROM $chosen
    UNION
    SELECT link.parent
    FROM reached
    INNER JOIN famsql_followed AS link ON reached.number = link.child
    WHERE link.kind_code = 0 OR NOT $birth_only
)

SELECT link.child, link.parent, link.kind_code, TRUE AS followed, link.selfed, link.is_father, link.is_mother
FROM famsql_followed AS link
WHERE link.child IN (SELECT reached.number FROM reached) AND (link.kind_code = 0 OR NOT $birth_only);
