-- Those $candidates to whom earlier updates no longer apply, each with the position from which that is so. They have
-- left the source that listed them, or their id is someone else's. $mentions are those of all sources, whose $ranks say
-- which are updates. `is_gone` says that only earlier updates still mention them, and not as a father or a mother.
WITH candidates AS (
    SELECT person, max(position) AS position, bool_or(is_renumbered) AS is_renumbered FROM $candidates
    GROUP BY person
)

SELECT
    candidates.person,
    candidates.position,
    candidates.is_renumbered,
    NOT bool_or(NOT place.is_update OR place.position >= candidates.position OR mention.has_role) AS is_gone
FROM $mentions AS mention
INNER JOIN candidates ON mention.person = candidates.person
INNER JOIN $ranks AS place ON mention.source = place.source
GROUP BY candidates.person, candidates.position, candidates.is_renumbered
HAVING
    bool_or(place.is_update AND place.position < candidates.position)
    AND (candidates.is_renumbered OR NOT bool_or(mention.is_subject AND NOT place.is_update));
