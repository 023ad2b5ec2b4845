-- The $people, with their attribute `title` (such as Duke of York) for searches by name. Several titles give several
-- rows. `known_as` is the name to search.
SELECT person.id, person.name, person.sex, person.born, person.died, person.known_as, titled.value AS title
FROM $people AS person
LEFT JOIN attributes AS titled ON person.id = titled.id AND titled.attribute IN ('title', 'Title', 'TITLE');
