-- Every link from the $chosen people to their children.
SELECT link.child, link.parent, link.kind_code, link.followed, link.selfed, link.is_father, link.is_mother
FROM famsql_links AS link
WHERE link.parent IN (SELECT one.number FROM $chosen AS one);
