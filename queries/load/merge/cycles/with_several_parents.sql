-- The children whose lines could converge, for an engine on which finding those that do would cost as much as DISTINCT.
SELECT child FROM famsql_followed
GROUP BY child
HAVING count(*) > 1;
