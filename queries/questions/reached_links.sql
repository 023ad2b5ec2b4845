-- The followed links that lead on from the keys in the temporary table `reached`.
SELECT child, parent
FROM famsql_links
WHERE
    followed
    AND CASE WHEN $down THEN parent_key ELSE child_key END IN (SELECT reached.key FROM famsql_reached AS reached);
