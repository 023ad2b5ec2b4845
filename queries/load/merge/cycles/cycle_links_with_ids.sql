-- The links that lie on a cycle, as ids: the followed links within one of the strongly connected $components.
WITH members AS (
    SELECT person.number, person.id, member.component
    FROM famsql_ids AS person
    INNER JOIN $components AS member ON person.number = member.number
)

SELECT child.component, child.id AS child_id, parent.id AS parent_id
FROM famsql_followed AS link
INNER JOIN members AS child ON link.child = child.number
INNER JOIN members AS parent ON link.parent = parent.number
WHERE child.component = parent.component;
