-- The $suspects (parents without a row) who behave unlike the real parents in the $links, with the reason: they are
-- both father and mother, or have too many children. $people are those who have rows.
WITH parents AS (
    SELECT
        link.cell,
        count(DISTINCT CASE WHEN link.is_father THEN link.child END) AS fathered,
        count(DISTINCT CASE WHEN link.is_mother THEN link.child END) AS mothered
    FROM $links AS link
    WHERE link.may_hide_placeholders AND (link.is_father OR link.is_mother)
    GROUP BY link.cell
),

described AS (
    SELECT
        parents.*,
        parents.fathered > 1 AND parents.mothered > 1 AS has_both_roles,
        parents.cell IN (
            SELECT person.id FROM $people AS person
            WHERE person.id IS NOT NULL
        ) AS has_row,
        rtrim(parents.cell, '0123456789') = parents.cell AS is_word
    FROM parents
),

usual AS (
    SELECT
        -- A plant can be both a father and a mother, so that is no sign where it is common.
        count(CASE WHEN has_both_roles THEN 1 END) > 2
        OR 2 * count(CASE WHEN has_both_roles THEN 1 END) >= count(*)
        OR bool_or(has_both_roles AND has_row) AS both_roles,
        10 * count(CASE WHEN fathered > 0 AND has_row THEN 1 END)
        >= 9 * count(CASE WHEN fathered > 0 THEN 1 END) AS fathers_have_rows,
        10 * count(CASE WHEN mothered > 0 AND has_row THEN 1 END)
        >= 9 * count(CASE WHEN mothered > 0 THEN 1 END) AS mothers_have_rows,
        max(CASE WHEN has_row THEN fathered END) AS most_fathered,
        max(CASE WHEN has_row THEN mothered END) AS most_mothered,
        bool_or(has_row AND is_word) AS words
    FROM described
),

compared AS (
    SELECT
        suspect.*,
        usual.both_roles,
        rtrim(suspect.cell, '0123456789') = suspect.cell AND NOT usual.words AS looks_odd,
        CASE
            WHEN suspect.fathered >= suspect.mothered AND usual.fathers_have_rows THEN usual.most_fathered
            WHEN suspect.fathered < suspect.mothered AND usual.mothers_have_rows THEN usual.most_mothered
        END AS most
    FROM $suspects AS suspect
    CROSS JOIN usual
),

judged AS (
    SELECT
        cell,
        source,
        children,
        CASE
            WHEN fathered + mothered - children > 1
                THEN 'is both father and mother of ' || (fathered + mothered - children)
            WHEN fathered > 1 AND mothered > 1 AND NOT both_roles
                THEN 'is the father of ' || fathered || ' and the mother of ' || mothered
            WHEN children > most AND (looks_odd OR (children > 2 * most AND children > 4))
                THEN 'has ' || children || ' children, more than anyone who has one'
        END AS why
    FROM compared
)

SELECT cell, source, why FROM judged
WHERE why IS NOT NULL
ORDER BY children DESC, cell ASC;
