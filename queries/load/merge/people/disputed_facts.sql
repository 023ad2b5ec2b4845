-- A disagreement for each name, sex, birth year or death year that has two values in the merged $facts.
SELECT person, 'names' AS facts, name AS one, other_name AS other FROM $facts
WHERE name <> other_name
UNION ALL
SELECT person, 'sexes' AS facts, sex AS one, other_sex AS other FROM $facts
WHERE sex <> other_sex
UNION ALL
SELECT person, 'birth years' AS facts, cast(born AS TEXT) AS one, cast(other_born AS TEXT) AS other FROM $facts
WHERE born <> other_born
UNION ALL
SELECT person, 'death years' AS facts, cast(died AS TEXT) AS one, cast(other_died AS TEXT) AS other FROM $facts
WHERE died <> other_died;
