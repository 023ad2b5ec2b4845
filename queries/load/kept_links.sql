-- The merged links, less those set aside.
SELECT link.*
FROM famsql_links AS link
LEFT JOIN famsql_set_aside AS aside ON link.child = aside.child AND link.parent = aside.parent
WHERE aside.child IS NULL;
