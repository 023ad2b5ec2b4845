-- The followed links of the $chosen people and of all their ancestors: only birth links, if $birth_only.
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
