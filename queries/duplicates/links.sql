-- Every link, with the parent's relation to the child: a birth father, a birth mother, or any other parent.
SELECT
    link.child,
    link.parent,
    CASE
        WHEN link.kind_code > 0 THEN 'parent'
        WHEN link.is_father OR (NOT link.is_mother AND facts.sex = 'M') THEN 'father'
        WHEN link.is_mother OR facts.sex = 'F' THEN 'mother'
        ELSE 'parent'
    END AS relation
FROM famsql_links AS link
LEFT JOIN famsql_people AS facts ON link.parent = facts.number;
