-- The merged links, less those set aside.
SELECT
    link.child,
    link.parent,
    link.is_father,
    link.is_mother,
    link.selfed,
    link.kind_code,
    link.followed,
    link.child_key,
    link.parent_key
FROM famsql_links AS link
LEFT JOIN famsql_set_aside AS aside ON link.child = aside.child AND link.parent = aside.parent
WHERE aside.child IS NULL;
