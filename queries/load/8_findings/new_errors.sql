-- The errors among the $findings that are not $accepted ones from before.
SELECT found.source, found.line, found.rule, found.person, found.detail
FROM $findings AS found
LEFT JOIN (SELECT DISTINCT rule, detail FROM $accepted) AS known
    ON found.rule = known.rule AND found.detail = known.detail
WHERE found.severity = 'error' AND known.rule IS NULL;
