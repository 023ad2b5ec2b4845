-- Private: each dated birth, paired with the birth or the death of a birth parent. The checks of dates read this.
-- reads: famsql_birth_links, famsql_lives
-- child: The child's id.
-- parent: The parent's id.
-- parent_number: The parent's number.
-- is_mother: Whether the parent is the mother.
-- event: Which event of the parent the row is about, birth or death.
-- fewest_days: The fewest days from that event to the child's birth, or NULL where a date is open-ended.
-- most_days: The most days from that event to the child's birth, or NULL likewise.
-- born: When the child was born, in words.
-- wording: When the parent was born or died, in words.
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
