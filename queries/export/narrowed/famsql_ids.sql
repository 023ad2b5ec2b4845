-- The ids of the $people.
SELECT number, shown AS id FROM $people;
