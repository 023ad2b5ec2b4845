-- How many paths from a root lead to each child of the people $above, given how many lead to those.
SELECT link.child AS number, sum(above.paths) AS paths
FROM $above AS above
INNER JOIN famsql_followed AS link ON above.number = link.parent
GROUP BY link.child;
