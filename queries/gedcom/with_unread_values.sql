-- The ids of the people of whom the load could not read a value, such as a spouse whose name fits several people.
SELECT DISTINCT person FROM famsql_problems
WHERE rule = 'unreadable_value';
