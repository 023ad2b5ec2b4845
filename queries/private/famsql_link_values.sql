-- Private: the values of links that are not read from a source's own table, because they had to be merged.
-- child: The child's number.
-- parent: The parent's number.
-- entry: Tells apart several rows that state the link.
-- attribute: The attribute's name.
-- value: The value, as text. It is never a word for unknown.
SELECT child, parent, entry, attribute, value FROM famsql_merged_link_values;
