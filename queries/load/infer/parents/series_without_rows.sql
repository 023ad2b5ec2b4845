-- The ids made of one of the $stems and a number, such as G1 and G8, for each stem where no such id is $listed in a row
-- or is anyone's child.
WITH numbered AS (
    SELECT person.number, person.id, rtrim(person.id, '0123456789') AS stem
    FROM famsql_ids AS person
    WHERE rtrim(person.id, '0123456789') IN (SELECT wanted.stem FROM $stems AS wanted)
),

with_rows AS (
    SELECT numbered.stem FROM numbered
    WHERE
        numbered.number IN (
            SELECT listed.person FROM $listed AS listed
            UNION ALL
            SELECT link.child FROM famsql_statements AS link
        )
)

SELECT numbered.id FROM numbered
WHERE numbered.stem NOT IN (SELECT with_rows.stem FROM with_rows)
ORDER BY numbered.id;
