-- Someone died before they were born.
-- severity: warning
-- reads: famsql_lives
SELECT birth.id AS person, 'born ' || birth.wording || ' but died ' || death.wording AS detail
FROM famsql_lives AS birth
INNER JOIN famsql_lives AS death ON birth.person = death.person
WHERE birth.event = 'birth' AND death.event = 'death' AND death.last_day < birth.first_day;
