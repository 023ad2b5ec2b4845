-- The findings of this load, beside those of the loads that it is appended to.
SELECT severity, rule, person, detail FROM famsql_new_findings
UNION ALL
SELECT severity, rule, person, detail
FROM (
    SELECT severity, rule, person, detail FROM famsql_old_findings
    EXCEPT
    SELECT severity, rule, person, detail FROM famsql_new_findings
) AS earlier;
