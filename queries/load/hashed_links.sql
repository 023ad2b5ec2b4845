-- The links as pairs of 64-bit numbers. Colliding hashes can feign a cycle but never hide one.
-- DuckDB's hash alone collides on ids that differ in every eighth character, hence the shifted copy.
SELECT hash(child, '....' || child) AS child, hash(parent, '....' || parent) AS parent FROM famsql_untrimmed;
