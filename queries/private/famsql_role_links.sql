-- Private: the birth links that the checks of sexes and roles judge. They leave out a child of two women who are a
-- recorded couple, since GEDCOM has to call one of those a husband.
-- reads: famsql_birth_links, famsql_people, famsql_spouses
-- child: The child's number.
-- parent: The parent's number.
-- is_father: Whether the parent is the father.
-- is_mother: Whether the parent is the mother.
WITH of_two_mothers AS (
    SELECT DISTINCT mine.child
    FROM famsql_spouses AS couple
    INNER JOIN famsql_people AS one ON couple.person = one.number AND one.sex = 'F'
    INNER JOIN famsql_people AS other ON couple.partner = other.number AND other.sex = 'F'
    INNER JOIN famsql_birth_links AS mine ON couple.person = mine.parent
    INNER JOIN famsql_birth_links AS hers ON couple.partner = hers.parent AND mine.child = hers.child
)

SELECT link.child, link.parent, link.is_father, link.is_mother
FROM famsql_birth_links AS link
LEFT JOIN of_two_mothers ON link.child = of_two_mothers.child
WHERE of_two_mothers.child IS NULL;
