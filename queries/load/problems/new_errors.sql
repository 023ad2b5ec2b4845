-- The errors among the $findings that are more than those $accepted before. They are compared by their words, or else
-- $by_person, since a part of a cycle, say, is worded anew when the rest of it changes.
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
