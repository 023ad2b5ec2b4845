-- Someone was born before a birth parent.
-- severity: warning
-- applies_to: families
-- reads: famsql_births
SELECT child AS person, 'born ' || born || ', before parent ' || parent || ' (born ' || wording || ')' AS detail
FROM famsql_births
WHERE event = 'birth' AND most_days < 0;
