-- An error for each of the $bad_rows that has a reason, starting with its source's title (from $titles) and its line.
SELECT
    bad.source,
    bad.line,
    'error' AS severity,
    'unreadable_row' AS rule,
    bad.person,
    titled.title || CASE WHEN bad.line > 0 THEN ' line ' || bad.line ELSE '' END || ': ' || bad.reason AS detail
FROM $bad_rows AS bad
INNER JOIN $titles AS titled ON bad.source = titled.source
WHERE bad.reason IS NOT NULL;
