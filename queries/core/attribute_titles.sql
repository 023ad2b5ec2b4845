-- The names of the attributes.
SELECT DISTINCT attribute FROM attributes
ORDER BY attribute;
