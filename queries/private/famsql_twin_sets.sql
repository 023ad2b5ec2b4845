-- Private: everyone who shares a label, and whether that can be true.
-- reads: famsql_twin_marks, famsql_birth_links
-- person: The person's number.
-- id: The person's id.
-- original: The number of the one of the set whose id is first.
-- first_id: That id.
-- last_id: The last.
-- flaw: What shows that they are no identical twins, or NULL.
WITH marked AS (
    SELECT
        mark.person,
        mark.id,
        mark.sex,
        mark.family,
        mark.label,
        count(*) OVER (PARTITION BY mark.person) AS labels,
        coalesce(min(link.parent) || ' ' || max(link.parent) || ' ' || sum(link.links), '') AS parents
    FROM famsql_twin_marks AS mark
    LEFT JOIN famsql_birth_links AS link ON mark.person = link.child
    GROUP BY mark.person, mark.id, mark.sex, mark.family, mark.label
),

sets AS (
    SELECT
        family,
        label,
        min(id) AS first_id,
        max(id) AS last_id,
        CASE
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
