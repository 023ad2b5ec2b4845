-- The ids of those of whom something was set aside.
SELECT DISTINCT person FROM famsql_problems
WHERE severity = 'error';
