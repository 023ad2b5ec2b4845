-- Every link from the chosen people to their parents.
SELECT link.child, link.parent, kinds.kind, link.followed, link.selfed
FROM famsql_links AS link
INNER JOIN famsql_kinds AS kinds ON link.kind_code = kinds.kind_code
WHERE link.child IN (SELECT chosen.id FROM famsql_chosen AS chosen);
