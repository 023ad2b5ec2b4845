-- The view `famsql_merged` for an export: all attributes of the $people, except those $withheld (one value, or all
-- values where that is NULL). A masked (hidden) person keeps only a privacy restriction, reduced to its standard word.
SELECT cell.person, cell.attribute, cell.value, cell.is_known
FROM famsql_values AS cell
INNER JOIN $people AS person ON cell.person = person.number
LEFT JOIN $withheld AS secret ON cell.attribute = secret.attribute AND cell.value = secret.value
WHERE
    NOT person.is_masked
    AND secret.attribute IS NULL
    AND cell.attribute NOT IN (
        SELECT whole.attribute FROM $withheld AS whole
        WHERE whole.value IS NULL
    )
UNION
SELECT
    person.number AS person,
    mark.attribute,
    CASE
        WHEN lower(mark.value) LIKE '%confidential%' THEN 'confidential'
        WHEN lower(mark.value) LIKE '%priva%' THEN 'privacy'
        ELSE 'locked'
    END AS value,
    TRUE AS is_known
FROM famsql_restrictions AS mark
INNER JOIN $people AS person ON mark.id = person.id
WHERE person.is_masked AND regexp_matches(lower(mark.value), 'confidential|priva|locked');
