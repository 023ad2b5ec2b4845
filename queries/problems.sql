-- One row for each finding, including what a load set aside.
-- reads: famsql_problems, famsql_warnings
-- severity: error or warning.
-- rule: The stable name of the rule.
-- person: The id of the person concerned, or NULL.
-- detail: What was found.
SELECT severity, rule, person, detail FROM famsql_problems
UNION ALL
SELECT 'warning' AS severity, rule, person, detail FROM famsql_warnings;
