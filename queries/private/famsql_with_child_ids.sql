-- Private: the followed links, with the child's id.
-- reads: famsql_followed, famsql_ids
-- child: The child's number.
-- parent: The parent's number.
-- id: The child's id.
SELECT link.child, link.parent, person.id
FROM famsql_followed AS link
INNER JOIN famsql_ids AS person ON link.child = person.number;
