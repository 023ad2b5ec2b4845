-- Private: the labels that mark sets of identical twins. A label holds within a PLINK family.
-- reads: famsql_known_values, famsql_ids, famsql_people, famsql_birth_links
-- person: The person's number.
-- id: The person's id.
-- sex: M, F or NULL.
-- family: The family, or empty.
-- label: What the set shares.
-- is_zygosity: Whether a column `zygosity` says so, and not one of labels.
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
    cell.label,
    FALSE AS is_zygosity
FROM cells AS cell
INNER JOIN famsql_ids AS person ON cell.id = person.id
LEFT JOIN famsql_people AS facts ON person.number = facts.number
WHERE
    ltrim(cell.label, '0.') <> ''
    AND lower(cell.label) NOT IN ('-1', '-9', 'no', 'false', 'dz')
    AND (cell.has_letters = 1 OR lower(cell.label) NOT IN ('n', 'f'))
UNION ALL
-- MZ says nothing of who the other twin is, so it needs shared parents or a family. A label says more.
SELECT DISTINCT
    person.number AS person,
    person.id,
    facts.sex,
    coalesce(facts.family, '') AS family,
    'MZ' AS label,
    TRUE AS is_zygosity
FROM famsql_known_values AS cell
INNER JOIN famsql_ids AS person ON cell.id = person.id
LEFT JOIN famsql_people AS facts ON person.number = facts.number
WHERE
    lower(cell.attribute) IN ('zygosity', 'zyg')
    AND lower(cell.value) IN ('mz', 'mzf', 'mzm', 'mzff', 'mzmm', 'monozygotic', 'identical')
    AND (facts.family IS NOT NULL OR person.number IN (SELECT link.child FROM famsql_birth_links AS link))
    AND person.id NOT IN (SELECT cells.id FROM cells);
