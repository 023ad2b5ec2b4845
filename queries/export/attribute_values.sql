-- Everyone's values of one attribute.
SELECT id, value FROM attributes
WHERE attribute = $attribute
ORDER BY id, value;
