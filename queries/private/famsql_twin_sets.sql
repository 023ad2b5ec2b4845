-- Private: the sets of people who are marked as identical twins of each other, and any reason why they cannot be.
-- reads: famsql_twin_marks, famsql_birth_links
-- person: The person's number.
-- id: The person's id.
-- original: The number of the twin whose id sorts first in the set.
-- first_id: The first id of the set.
-- last_id: The last id of the set.
-- flaw: Why they cannot be taken as identical twins, or NULL.
WITH cells AS (
    SELECT
        mark.person,
        mark.id,
        mark.sex,
        mark.family,
        mark.label,
        lower(mark.label) IN ('yes', 'y', 'true', 'mz') AS says_yes,
        count(*) OVER (PARTITION BY mark.person) AS labels,
        count(*) OVER (PARTITION BY mark.family, mark.label) AS sharers,
        coalesce(min(link.parent) || ' ' || max(link.parent) || ' ' || sum(link.links), '') AS parents
    FROM famsql_twin_marks AS mark
    LEFT JOIN famsql_birth_links AS link ON mark.person = link.child
    GROUP BY mark.person, mark.id, mark.sex, mark.family, mark.label
),

-- Instead of a label, the value may be a yes, which groups by parents, or the other twin's id.
marked AS (
    SELECT
        own.person,
        own.id,
        own.sex,
        own.family,
        own.says_yes,
        own.labels,
        own.parents,
        CASE
            WHEN own.says_yes THEN 'of ' || own.parents
            WHEN other.id IS NOT NULL THEN 'with ' || least(own.id, other.id)
            ELSE 'as ' || own.label
        END AS label
    FROM cells AS own
    LEFT JOIN cells AS other ON own.label = other.id AND own.id = other.label AND own.sharers + other.sharers = 2
),

sets AS (
    SELECT
        family,
        label,
        min(id) AS first_id,
        max(id) AS last_id,
        CASE
            WHEN count(CASE WHEN says_yes THEN 1 END) > 2 THEN 'a yes cannot tell sets apart, so give each set a label'
            WHEN min(parents) <> max(parents) THEN 'have different parents'
            WHEN min(sex) <> max(sex) THEN 'have different sexes'
            WHEN max(labels) > 1 THEN 'one has another label too'
        END AS flaw
    FROM marked
    GROUP BY family, label
    HAVING count(*) > 1
)

SELECT marked.person, marked.id, earliest.person AS original, sets.first_id, sets.last_id, sets.flaw
FROM sets
INNER JOIN marked ON sets.family = marked.family AND sets.label = marked.label
INNER JOIN marked AS earliest ON sets.first_id = earliest.id AND sets.label = earliest.label;
