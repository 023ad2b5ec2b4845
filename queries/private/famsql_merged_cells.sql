-- Private: one row for each person and attribute among the merged values that are known. 10 and 10.0 are one value.
-- reads: famsql_merged
-- person: The person's number.
-- attribute: The attribute's name.
-- value: One of the values, as text.
-- other: Another of the values.
-- is_single: Whether there is only one value.
WITH known AS (
    SELECT person, attribute, value, $comparable AS plain FROM famsql_merged
    WHERE is_known
)

SELECT person, attribute, min(value) AS value, max(value) AS other, min(plain) = max(plain) AS is_single
FROM known
GROUP BY person, attribute;
