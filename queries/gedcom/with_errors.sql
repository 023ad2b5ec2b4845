-- The ids of the people for whom a value or a link was left out because of an error.
SELECT DISTINCT person FROM famsql_problems
WHERE severity = 'error';
