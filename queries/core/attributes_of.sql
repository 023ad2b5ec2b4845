-- The attributes of the person with this $number.
SELECT attribute, value FROM famsql_values
WHERE person = $number;
