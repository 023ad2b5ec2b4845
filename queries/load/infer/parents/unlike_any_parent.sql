-- The $rowless parents of several children who behave unlike the real parents in the $links, with the reason: they are
-- both father and mother, or have too many children. Parents are told apart by their cell, which is their id without
-- the family and prefix that the $scopes put before it.
WITH roles AS (
    SELECT min(source) AS source, parent, bool_or(is_father) AS is_father, bool_or(is_mother) AS is_mother
    FROM $links
    GROUP BY child, parent
),

counted AS (
    SELECT
        parent,
        min(source) AS source,
        count(*) AS children,
        count(CASE WHEN is_father THEN 1 END) AS fathered,
        count(CASE WHEN is_mother THEN 1 END) AS mothered
    FROM roles
    GROUP BY parent
),

cells AS (
    SELECT
        counted.*,
        rowless.person IS NULL AS has_row,
        substr(
            person.id,
            1 + coalesce(length(scope.prefix), 0) + CASE WHEN scope.by_family THEN instr(person.id, '/') ELSE 0 END
        ) AS cell
    FROM famsql_ids AS person
    INNER JOIN counted ON person.number = counted.parent
    INNER JOIN $scopes AS scope ON counted.source = scope.source
    LEFT JOIN $rowless AS rowless ON counted.parent = rowless.person
),

described AS (
    SELECT
        cell,
        has_row,
        min(source) AS source,
        sum(children) AS children,
        sum(fathered) AS fathered,
        sum(mothered) AS mothered,
        sum(fathered) > 1 AND sum(mothered) > 1 AS has_both_roles,
        rtrim(cell, '0123456789') = cell AS is_word
    FROM cells
    GROUP BY cell, has_row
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
        suspect.is_word AND NOT usual.words AS looks_odd,
        CASE
            WHEN suspect.fathered >= suspect.mothered AND usual.fathers_have_rows THEN usual.most_fathered
            WHEN suspect.fathered < suspect.mothered AND usual.mothers_have_rows THEN usual.most_mothered
        END AS most
    FROM described AS suspect
    CROSS JOIN usual
    WHERE NOT suspect.has_row AND suspect.children > 1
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
