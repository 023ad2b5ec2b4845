-- The ids of the people whom a source has $listed, or names in its $links.
SELECT id FROM famsql_ids
WHERE
    number IN (
        SELECT listed.person FROM $listed AS listed
        UNION
        SELECT link.child FROM $links AS link
        UNION
        SELECT link.parent FROM $links AS link
    );
