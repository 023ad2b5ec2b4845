-- Private: the people whose name starts with a word that stands in for a given name, as in `Baby Smith` or `Unknown`.
-- reads: famsql_people
-- person: The person's number.
SELECT number AS person FROM famsql_people
WHERE
    regexp_matches(
        lower(name),
        '^(unknown|unnamed|nn|n[.] ?n|living|private|son|dau|daughter|child|baby|infant|stillborn|twin)([^a-z]|$)'
    );
