-- One row for each person. Where rows disagree on a fact, it differs from its other_ column.
WITH statements AS (
    SELECT id, name, sex, born, died, family, NULL AS childs_family FROM famsql_stated_people
    UNION ALL
    SELECT id, name, sex, born, died, family, NULL AS childs_family FROM famsql_old_people
    UNION ALL
    -- A PLINK parent without a row belongs to the child's family.
    SELECT
        parent AS id,
        NULL AS name,
        NULL AS sex,
        NULL AS born,
        NULL AS died,
        NULL AS family,
        family AS childs_family
    FROM famsql_stated_links
    WHERE family IS NOT NULL
)

SELECT
    id,
    min(name) AS name,
    max(name) AS other_name,
    min(sex) AS sex,
    max(sex) AS other_sex,
    min(born) AS born,
    max(born) AS other_born,
    min(died) AS died,
    max(died) AS other_died,
    coalesce(min(family), min(childs_family)) AS family
FROM statements
GROUP BY id;
