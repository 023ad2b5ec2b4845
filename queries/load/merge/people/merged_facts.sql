-- One row for each of the $people of whom a fact is known, with each fact's lowest value and, in its other_ column, its
-- highest. The two differ where rows disagree.
WITH said AS (
    SELECT id, name, sex, born, died, family, NULL AS childs_family FROM $people
    WHERE coalesce(name, sex, family) IS NOT NULL OR coalesce(born, died) IS NOT NULL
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
    FROM $links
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
FROM said
GROUP BY id;
