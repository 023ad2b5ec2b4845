-- The attributes in which some value starts with seven digits, as a phone number or a packed date does.
SELECT DISTINCT attribute FROM famsql_values
WHERE regexp_matches(value, '^[+]?[0-9]{7}');
