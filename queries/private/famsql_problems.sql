-- Private: the errors and warnings that the last change to the store found.
-- severity: error or warning.
-- rule: The name of the rule.
-- person: The id of the person concerned, or NULL.
-- detail: What was found.
SELECT severity, rule, person, detail FROM famsql_findings;
