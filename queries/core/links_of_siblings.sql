-- The links to all the parents of the person with this $number, and of everyone who shares a parent with them.
SELECT link.child, link.parent, link.selfed, link.kind_code
FROM famsql_followed AS link
WHERE
    link.child IN (
        SELECT theirs.child
        FROM famsql_followed AS theirs
        WHERE
            theirs.parent IN (
                SELECT mine.parent FROM famsql_followed AS mine
                WHERE mine.child = $number
            )
    );
