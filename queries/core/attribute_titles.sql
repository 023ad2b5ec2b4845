-- The names of all attributes, which are the extra columns of the loaded tables.
SELECT DISTINCT attribute FROM attributes
ORDER BY attribute;
