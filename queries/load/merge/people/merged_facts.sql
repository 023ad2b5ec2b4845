-- One row for each of the $people, with each fact's lowest value and, in its other_ column, its highest. The two differ
-- where rows disagree.
SELECT
    person,
    min(name) AS name,
    max(name) AS other_name,
    min(sex) AS sex,
    max(sex) AS other_sex,
    min(born) AS born,
    max(born) AS other_born,
    min(died) AS died,
    max(died) AS other_died,
    min(family) AS family
FROM $people
GROUP BY person;
