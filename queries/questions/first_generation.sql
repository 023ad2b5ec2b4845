-- The followed links that lead from one person: to children if $down, else to parents.
SELECT
    $person AS near,
    CASE WHEN $down THEN child ELSE parent END AS far,
    CASE WHEN $down THEN child_key ELSE parent_key END AS far_key
FROM famsql_links
WHERE followed AND CASE WHEN $down THEN parent ELSE child END = $person;
