-- One row for each child and parent among the $statements, except the plain ones (a bare child and parent). A link with
-- a role absorbs the same link without one, a stated kind beats an assumed one, and of stated kinds birth wins.
SELECT
    child,
    parent,
    bool_or(is_father) AS is_father,
    bool_or(is_mother) AS is_mother,
    bool_or(selfed) OR (bool_or(is_father) AND bool_or(is_mother)) AS selfed,
    coalesce(min(kind_code), 0) AS kind_code
FROM $statements
WHERE NOT is_plain AND child <> parent
GROUP BY child, parent;
