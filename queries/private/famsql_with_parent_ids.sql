-- Private: the followed links, with the parent's id.
-- reads: famsql_followed, famsql_ids
-- child: The child's number.
-- parent: The parent's number.
-- id: The parent's id.
SELECT link.child, link.parent, person.id
FROM famsql_followed AS link
INNER JOIN famsql_ids AS person ON link.parent = person.number;
