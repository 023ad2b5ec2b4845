-- Each person's id and value for one $attribute.
SELECT id, value FROM attributes
WHERE attribute = $attribute
ORDER BY id, value;
