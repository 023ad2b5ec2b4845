-- The links as pairs of 64-bit numbers. Colliding hashes can feign a cycle but never hide one.
SELECT hash(child) AS child, hash(parent) AS parent FROM famsql_untrimmed;
