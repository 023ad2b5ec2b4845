-- What each source says of some $people, with one row for each value of each field. A field is a fact such as `name`, a
-- parent's role with the link's kind, or `attribute:` and a title. $values are those people's attributes. Equal values
-- have one spelling in `value`: a date is its first and last day, and 10.50 is 10.5. `shown` is what the source wrote.
-- It is NULL for a link to someone who has $gone.
WITH facts AS (
    SELECT * FROM famsql_stated_people
    WHERE person IN (SELECT chosen.person FROM $people AS chosen)
),

dated AS (
    SELECT person, source, 'born' AS field, born AS date_number FROM facts
    UNION ALL
    SELECT person, source, 'died' AS field, died AS date_number FROM facts
),

links AS (
    SELECT * FROM famsql_statements
    WHERE child IN (SELECT chosen.person FROM $people AS chosen) AND (is_father OR is_mother OR NOT selfed)
)

SELECT person, source, 'name' AS field, 0 AS kind_code, name AS value, name AS shown FROM facts
WHERE name IS NOT NULL
UNION
SELECT person, source, 'sex' AS field, 0 AS kind_code, sex AS value, sex AS shown FROM facts
WHERE sex IS NOT NULL
UNION
SELECT
    dated.person,
    dated.source,
    dated.field,
    0 AS kind_code,
    coalesce(day.earliest, '') || '/' || coalesce(day.latest, '') AS value,
    day.date AS shown
FROM dated
INNER JOIN famsql_dates AS day ON dated.date_number = day.number
UNION
SELECT
    links.child AS person,
    links.source,
    CASE WHEN links.is_father THEN 'father' WHEN links.is_mother THEN 'mother' ELSE 'parent' END AS field,
    coalesce(links.kind_code, 0) AS kind_code,
    parent.id AS value,
    CASE WHEN links.parent NOT IN (SELECT one.person FROM $gone AS one) THEN parent.id END AS shown
FROM famsql_ids AS parent
INNER JOIN links ON parent.number = links.parent
UNION
SELECT
    person,
    source,
    'attribute:' || attribute AS field,
    0 AS kind_code,
    $comparable AS value,
    value AS shown
FROM $values
WHERE is_known;
