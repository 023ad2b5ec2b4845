-- One person's siblings.
SELECT person, sibling, kind FROM siblings
WHERE person = $person;
