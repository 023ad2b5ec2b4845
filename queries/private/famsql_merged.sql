-- Private: the attributes that are not read from a source's own table, because they had to be merged.
-- person: The person's number.
-- attribute: The attribute's name.
-- value: The value, as text.
-- is_known: False for a word that means unknown, such as NA, and for a merged duplicate's value that `details` omits.
SELECT person, attribute, value, is_known FROM famsql_merged_values;
