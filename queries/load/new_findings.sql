-- The errors and warnings of this load.
SELECT
    'error' AS severity,
    'unreadable_row' AS rule,
    bad.person,
    sources.title || CASE WHEN bad.line > 0 THEN ' line ' || bad.line ELSE '' END || ': ' || bad.reason AS detail,
    bad.source,
    bad.line
FROM famsql_bad_rows AS bad
INNER JOIN famsql_sources AS sources ON bad.source = sources.source
WHERE bad.reason IS NOT NULL
UNION ALL
SELECT 'error' AS severity, 'own_parent' AS rule, person, detail, NULL AS source, NULL AS line
FROM famsql_own_parent
UNION ALL
SELECT 'error' AS severity, 'contradicting_rows' AS rule, person, detail, NULL AS source, NULL AS line
FROM famsql_contradicting_rows
UNION ALL
SELECT 'error' AS severity, 'cycle' AS rule, child AS person, detail, NULL AS source, NULL AS line
FROM famsql_cycle_links
UNION ALL
SELECT 'warning' AS severity, rule, person, detail, NULL AS source, NULL AS line FROM famsql_doubts;
