-- The followed links between numbered people: only birth links, if $birth_only.
SELECT child.number AS child, parent.number AS parent, link.selfed
FROM famsql_links AS link
INNER JOIN famsql_numbered AS child ON link.child = child.id
INNER JOIN famsql_numbered AS parent ON link.parent = parent.id
WHERE link.followed AND (link.kind_code = 0 OR NOT $birth_only);
