-- Those $candidates who have left the source that listed them, each with the position at which they did. $mentions are
-- those of all sources, whose $ranks say which are updates. `is_gone` says that only earlier updates still mention
-- them.
WITH candidates AS (
    SELECT person, min(position) AS position FROM $candidates
    GROUP BY person
)

SELECT
    candidates.person,
    candidates.position,
    NOT bool_or(NOT place.is_update OR place.position >= candidates.position) AS is_gone
FROM $mentions AS mention
INNER JOIN candidates ON mention.person = candidates.person
INNER JOIN $ranks AS place ON mention.source = place.source
GROUP BY candidates.person, candidates.position
HAVING bool_or(place.is_update) AND NOT bool_or(mention.is_subject AND NOT place.is_update);
