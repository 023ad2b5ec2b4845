-- Those $candidates to whom earlier updates no longer apply, each with the position from which that is so. They are no
-- longer $listed by a source, or their id is someone else's. That is also so if they are listed with another year of
-- birth, and either with another name or after an absence, which shows in a position before this $position.
-- $mentions are those of all sources, whose $ranks say which are updates. `is_gone` says that only earlier updates
-- still mention them, and not as a father or a mother.
WITH compared AS (
    SELECT
        one.*,
        listed.person IS NULL AS has_left,
        one.is_renumbered
        OR coalesce(one.year <> listed.year AND (one.name <> listed.name OR one.position < $position), FALSE)
            AS is_other
    FROM $candidates AS one
    LEFT JOIN $listed AS listed ON one.person = listed.person
),

ended AS (
    SELECT person, max(position) AS position, bool_or(is_other) AS is_renumbered, min(name) AS name, min(year) AS year
    FROM compared
    WHERE has_left OR is_other
    GROUP BY person
)

SELECT
    ended.person,
    ended.position,
    ended.is_renumbered,
    ended.name,
    ended.year,
    NOT bool_or(NOT place.is_update OR place.position >= ended.position OR mention.has_role) AS is_gone
FROM $mentions AS mention
INNER JOIN ended ON mention.person = ended.person
INNER JOIN $ranks AS place ON mention.source = place.source
GROUP BY ended.person, ended.position, ended.is_renumbered, ended.name, ended.year
HAVING bool_or(place.is_update AND place.position < ended.position);
