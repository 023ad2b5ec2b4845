-- The children whose links may change: those of the $removed statements, of the $statements that are new or made
-- anew, those who name themselves, and those whose links an error had set aside.
SELECT child FROM $removed
UNION
SELECT child FROM $statements
WHERE NOT is_plain OR source >= $first_new OR child = parent
UNION
SELECT person.number AS child
FROM famsql_ids AS person
WHERE
    person.id IN (
        SELECT finding.person FROM $findings AS finding
        WHERE finding.severity = 'error'
    );
