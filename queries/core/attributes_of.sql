-- One person's attributes.
SELECT attribute, value FROM attributes
WHERE id = $person;
