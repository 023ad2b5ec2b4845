-- Private: every link, once for each child and parent.
-- child: The child's number.
-- parent: The parent's number.
-- is_father: Whether the parent is the father.
-- is_mother: Whether the parent is the mother.
-- selfed: Whether the parent is both.
-- kind_code: 0 for birth; see famsql_kinds.
-- followed: Whether the link counts for ancestry.
SELECT child, parent, is_father, is_mother, selfed, kind_code, followed FROM famsql_merged_links;
