-- A human birth parent was too young to have a child. One day is added to the age, to allow for leap years.
-- severity: warning
-- applies_to: families
-- reads: famsql_births, famsql_humans
SELECT
    birth.child AS person,
    'born '
    || birth.born
    || ', when parent '
    || birth.parent
    || ' (born '
    || birth.wording
    || ') was too young' AS detail
FROM famsql_births AS birth
INNER JOIN famsql_humans AS human ON birth.parent_number = human.person
WHERE birth.event = 'birth' AND birth.most_days >= 0 AND birth.most_days + 1 < human.youngest_parent * 365.2425;
