-- Rows give someone two birth fathers or mothers, or different names, sexes or years. The load runs this
-- before it commits.
-- severity: error
WITH disagreements AS (
    SELECT id, 'names' AS fact, name AS one, other_name AS other FROM famsql_merged_people
    WHERE name <> other_name
    UNION ALL
    SELECT id, 'sexes' AS fact, sex AS one, other_sex AS other FROM famsql_merged_people
    WHERE sex <> other_sex
    UNION ALL
    SELECT id, 'birth years' AS fact, cast(born AS TEXT) AS one, cast(other_born AS TEXT) AS other
    FROM famsql_merged_people
    WHERE born <> other_born
    UNION ALL
    SELECT id, 'death years' AS fact, cast(died AS TEXT) AS one, cast(other_died AS TEXT) AS other
    FROM famsql_merged_people
    WHERE died <> other_died
)

SELECT id AS person, id || ' has two ' || fact || ', ' || one || ' and ' || other AS detail
FROM disagreements
UNION ALL
SELECT
    child AS person,
    child || ' has two ' || role || 's, ' || parent || ' and ' || rival AS detail
FROM famsql_contested_links;
