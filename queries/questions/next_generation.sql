-- The followed links that lead on from the temporary table `frontier`: to children if $down, else to parents.
-- Numbers are four times quicker to scan than ids, so the keys sift the links first.
WITH sifted AS MATERIALIZED (
    SELECT
        CASE WHEN $down THEN parent ELSE child END AS near,
        CASE WHEN $down THEN child ELSE parent END AS far,
        CASE WHEN $down THEN child_key ELSE parent_key END AS far_key
    FROM famsql_links
    WHERE
        followed
        AND CASE WHEN $down THEN parent_key ELSE child_key END IN (SELECT edge.far_key FROM famsql_frontier AS edge)
)

SELECT near, far, far_key FROM sifted
WHERE near IN (SELECT edge.far FROM famsql_frontier AS edge);
