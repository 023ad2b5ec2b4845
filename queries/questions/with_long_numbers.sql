-- The attributes in which some value starts with four digits, as a year, a postcode or a phone number does.
SELECT DISTINCT attribute FROM famsql_known_values
WHERE regexp_matches(value, '^[+]?[0-9]{4}');
