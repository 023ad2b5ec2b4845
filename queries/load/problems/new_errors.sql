-- The errors among this change's $findings that go beyond those that the store had already $accepted. Errors are
-- compared by their text, or by their person if $by_person is true, since the text for one link of a cycle, say,
-- changes when the rest of the cycle does.
WITH found AS (
    SELECT *, CASE WHEN $by_person THEN coalesce(person, detail) ELSE detail END AS subject FROM $findings
    WHERE severity = 'error'
),

placed AS (
    SELECT *, row_number() OVER (PARTITION BY rule, subject ORDER BY detail, source, line) AS place FROM found
),

earlier AS (
    SELECT rule, CASE WHEN $by_person THEN coalesce(person, detail) ELSE detail END AS subject FROM $accepted
    WHERE severity = 'error'
),

known AS (
    SELECT rule, subject, count(*) AS errors FROM earlier
    GROUP BY rule, subject
)

SELECT placed.source, placed.line, placed.rule, placed.person, placed.detail
FROM placed
LEFT JOIN known ON placed.rule = known.rule AND placed.subject = known.subject
WHERE placed.place > coalesce(known.errors, 0);
