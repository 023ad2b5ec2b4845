-- Private: birth links, once for each child and parent.
-- reads: famsql_links
-- child: The child's number.
-- parent: The parent's number.
-- is_father: Whether the parent is the father.
-- is_mother: Whether the parent is the mother.
-- links: 2 if the parent is both father and mother (selfing), otherwise 1.
SELECT child, parent, is_father, is_mother, CASE WHEN selfed THEN 2 ELSE 1 END AS links FROM famsql_links
WHERE kind_code = 0;
