-- The $statements of links, without those that a later update replaces; $ranks gives the order of the sources. An
-- update replaces an earlier father, mother, or set of parents without roles, and an earlier role or kind of the same
-- link. A father together with a mother also replaces the parents without roles.
WITH ranked AS (
    SELECT link.*, place.position, CASE WHEN place.is_update THEN place.position ELSE 0 END AS outranks
    FROM $statements AS link
    INNER JOIN $ranks AS place ON link.source = place.source
),

compared AS (
    SELECT
        ranked.*,
        max(CASE WHEN ranked.kind_code IS NOT NULL THEN ranked.outranks ELSE 0 END) OVER same_link AS kind_cutoff,
        max(CASE WHEN ranked.is_father OR ranked.is_mother THEN ranked.outranks ELSE 0 END)
            OVER same_link AS role_cutoff,
        max(ranked.outranks) OVER same_place AS cutoff,
        max(CASE WHEN ranked.is_father THEN ranked.outranks ELSE 0 END) OVER same_kind AS father_cutoff,
        max(CASE WHEN ranked.is_mother THEN ranked.outranks ELSE 0 END) OVER same_kind AS mother_cutoff
    FROM ranked
    WINDOW
        same_link AS (PARTITION BY ranked.child, ranked.parent),
        same_kind AS (PARTITION BY ranked.child, coalesce(ranked.kind_code, 0)),
        same_place AS (PARTITION BY ranked.child, ranked.is_father, ranked.is_mother, coalesce(ranked.kind_code, 0))
),

judged AS (
    SELECT
        *,
        position >= cutoff
        AND position >= role_cutoff
        AND (position >= father_cutoff OR position >= mother_cutoff) AS stands
    FROM compared
),

with_restated AS (
    SELECT *, max(CASE WHEN stands THEN outranks END) OVER (PARTITION BY child, parent) AS restated FROM judged
)

-- An update that states the link again, but not its kind, leaves the kind as it was.
SELECT
    child,
    parent,
    stands AND is_father AS is_father,
    stands AND is_mother AS is_mother,
    stands AND selfed AS selfed,
    CASE WHEN position >= kind_cutoff THEN kind_code END AS kind_code,
    is_plain,
    outranks
FROM with_restated
WHERE stands OR restated > position;
