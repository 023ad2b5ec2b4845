-- The names of all attributes, which are the extra columns of the loaded tables.
SELECT DISTINCT attribute FROM famsql_values
ORDER BY attribute;
