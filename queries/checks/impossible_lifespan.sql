-- A human lived to be 123 or more, which is longer than anyone is known to have lived.
-- severity: warning
-- reads: famsql_lives, famsql_humans
SELECT
    birth.id AS person,
    'born ' || birth.wording || ' and died ' || death.wording || ', aged over 122' AS detail
FROM famsql_lives AS birth
INNER JOIN famsql_lives AS death ON birth.person = death.person
INNER JOIN famsql_humans AS human ON birth.person = human.person
WHERE birth.event = 'birth' AND death.event = 'death' AND death.first_day - birth.last_day >= 123 * 365.2425;
