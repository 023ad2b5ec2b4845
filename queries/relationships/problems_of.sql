-- The findings about one $person.
SELECT rule, detail FROM problems
WHERE person = $person
ORDER BY severity, rule, detail;
