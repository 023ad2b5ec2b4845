-- The links as pairs of numbers. Colliding hashes can feign a cycle but never hide one.
SELECT coalesce(child_key, famsql_hash(child)) AS child, coalesce(parent_key, famsql_hash(parent)) AS parent
FROM famsql_cycle_candidates;
