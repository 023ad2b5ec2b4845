-- The columns of `people` for each further name that someone is `known_as`. A nickname or a married name is only a part
-- of a name, so each is followed by the main name.
SELECT person.id, facts.name, facts.sex, facts.born, facts.died, other.name || ' ' || facts.name AS known_as
FROM famsql_other_names AS other
INNER JOIN famsql_ids AS person ON other.person = person.number
INNER JOIN famsql_people AS facts ON other.person = facts.number;
