-- Everyone, numbered from 0 in the order of their ids, so that every engine computes alike.
SELECT id, row_number() OVER (ORDER BY id) - 1 AS number FROM people;
