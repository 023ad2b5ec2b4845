-- Private: the labels that mark sets of identical twins. A label holds within a PLINK family.
-- reads: famsql_known_values, famsql_ids, famsql_people
-- person: The person's number.
-- id: The person's id.
-- sex: M, F or NULL.
-- family: The family, or empty.
-- label: What the set shares.
WITH cells AS (
    SELECT
        id,
        plain AS label,
        max(CASE WHEN lower(value) = 'a' THEN 1 ELSE 0 END) OVER () AS has_letters -- as labels, so that F and N are too
    FROM famsql_known_values
    WHERE
        lower(substr(attribute, 1, 1)) = 'm'
        AND lower(replace(replace(replace(replace(attribute, ' ', ''), '_', ''), '-', ''), '.', ''))
        IN ('mztwin', 'mztwins', 'mztwinid', 'monozygotic', 'monozygotictwin')
)

SELECT DISTINCT
    person.number AS person,
    person.id,
    facts.sex,
    coalesce(facts.family, '') AS family,
    cell.label
FROM cells AS cell
INNER JOIN famsql_ids AS person ON cell.id = person.id
LEFT JOIN famsql_people AS facts ON person.number = facts.number
WHERE
    ltrim(cell.label, '0.') <> ''
    AND lower(cell.label) NOT IN ('-1', '-9', 'no', 'false', 'dz')
    AND (cell.has_letters = 1 OR lower(cell.label) NOT IN ('n', 'f'));
