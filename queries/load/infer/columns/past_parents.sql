-- The first row among the $ended whose person has another parent, or none, in one of the $rows. Sources before
-- $first_new are stored already, and two of those are not compared.
SELECT ended.source, ended.id
FROM $ended AS ended
INNER JOIN $rows AS other ON ended.id = other.id AND ended.parents <> other.parents
WHERE ended.source >= $first_new OR other.source >= $first_new
ORDER BY ended.source, ended.id
LIMIT 1;
