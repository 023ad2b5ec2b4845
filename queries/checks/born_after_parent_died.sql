-- Someone was born over a year after a birth parent's death.
-- severity: warning
-- applies_to: families
-- reads: famsql_births
SELECT child AS person, 'born ' || born || ', but parent ' || parent || ' died ' || wording AS detail
FROM famsql_births
WHERE event = 'death' AND fewest_days > 365;
