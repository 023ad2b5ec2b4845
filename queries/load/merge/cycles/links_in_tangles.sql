-- The followed links between people of one of the $tangles, with their ids.
WITH members AS (
    SELECT person.number, person.id, member.tangle
    FROM famsql_ids AS person
    INNER JOIN $tangles AS member ON person.number = member.number
)

SELECT child.tangle, child.id AS child_id, parent.id AS parent_id
FROM famsql_followed AS link
INNER JOIN members AS child ON link.child = child.number
INNER JOIN members AS parent ON link.parent = parent.number
WHERE child.tangle = parent.tangle;
