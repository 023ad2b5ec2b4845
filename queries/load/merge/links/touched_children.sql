-- The children whose links must be merged again: those in the $removed statements, those in the $statements that are
-- new or were derived again from cells, those who are their own parent, and those who had an error in the $findings.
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
