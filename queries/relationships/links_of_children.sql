-- The links from the children of the person with this $number to all their parents, that person included.
SELECT link.child, link.parent, link.kind_code, link.followed, link.selfed, link.is_father, link.is_mother
FROM famsql_links AS link
WHERE
    link.child IN (
        SELECT own.child FROM famsql_links AS own
        WHERE own.parent = $number
    );
