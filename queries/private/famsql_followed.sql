-- Private: the links that count for ancestry, once for each child and parent. They contain no cycle.
-- reads: famsql_links
-- child: The child's number.
-- parent: The parent's number.
-- selfed: Whether the parent is both father and mother.
-- kind_code: 0 for birth; see famsql_kinds.
-- is_father: Whether the parent is the father.
-- is_mother: Whether the parent is the mother.
SELECT child, parent, selfed, kind_code, is_father, is_mother FROM famsql_links
WHERE followed;
