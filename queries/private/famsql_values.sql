-- Private: everyone's attributes. Most are read from the one row that a source has for their person.
-- reads: famsql_merged
-- person: The person's number.
-- attribute: The attribute's name.
-- value: The cell, as text.
-- is_known: False for a word that means unknown, such as NA, and for a merged duplicate's value that `details` omits.
SELECT person, attribute, value, is_known FROM $direct_values  -- filled in for each store
WHERE person IS NOT NULL
UNION ALL
SELECT person, attribute, value, is_known FROM famsql_merged;
