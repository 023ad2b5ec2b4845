-- Private: each dated birth, beside a date of a birth parent.
-- reads: famsql_birth_links, famsql_lives
-- child: The child's id.
-- parent: The parent's id.
-- parent_number: The parent's number.
-- is_mother: Whether the parent has that role.
-- event: Of the parent: birth or death.
-- fewest_days: From that to the child's birth, or NULL where a date is open.
-- most_days: The same, at most.
-- born: When the child was born, in words.
-- wording: When the parent was born or died.
SELECT
    child.id AS child,
    parent.id AS parent,
    link.parent AS parent_number,
    link.is_mother,
    parent.event,
    child.first_day - parent.last_day AS fewest_days,
    child.last_day - parent.first_day AS most_days,
    child.wording AS born,
    parent.wording
FROM famsql_lives AS child
INNER JOIN famsql_birth_links AS link ON child.person = link.child
INNER JOIN famsql_lives AS parent ON link.parent = parent.person
WHERE child.event = 'birth';
