-- The first row among the $ended whose person has another parent, or none, in one of the $rows. In a table $of_parts,
-- any ended row counts. Sources before $first_new are stored already, and two of those are not compared.
SELECT ended.source, ended.id
FROM $ended AS ended
INNER JOIN (SELECT DISTINCT * FROM $rows) AS other ON ended.id = other.id
WHERE (ended.parents <> other.parents OR $of_parts) AND (ended.source >= $first_new OR other.source >= $first_new)
ORDER BY ended.source, ended.id
LIMIT 1;
