-- The links from the $chosen people to their parents.
SELECT link.child, link.parent, link.is_father, link.is_mother, link.kind_code
FROM famsql_links AS link
WHERE link.child IN (SELECT one.number FROM $chosen AS one);
