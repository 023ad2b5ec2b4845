-- Private: the people whom an attribute such as mztwin or zygosity marks as identical (MZ) twins. Twins share a label,
-- which is only compared within one PLINK family.
-- reads: famsql_values, famsql_ids, famsql_people, famsql_birth_links
-- person: The person's number.
-- id: The person's id.
-- sex: M, F or NULL.
-- family: The PLINK family, or an empty string.
-- label: The value that the twins of one set share.
-- is_zygosity: Whether the mark comes from a column `zygosity`, and not from a column of labels.
WITH cells AS (
    SELECT
        person,
        CASE WHEN value LIKE '%.0' THEN substr(value, 1, length(value) - 2) ELSE value END AS label,
        -- If A is a label, then F and N are labels too, and do not mean false and no.
        max(CASE WHEN lower(value) = 'a' THEN 1 ELSE 0 END) OVER () AS has_letters
    FROM famsql_values
    WHERE
        is_known
        -- A typed source keeps these words as values, but they label no twins.
        AND lower(value) NOT IN ('na', 'n/a', 'nan', 'null', 'none', 'unknown', 'unk', '?', '*', '.', '-')
        AND lower(substr(attribute, 1, 1)) = 'm'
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
INNER JOIN famsql_ids AS person ON cell.person = person.number
LEFT JOIN famsql_people AS facts ON person.number = facts.number
WHERE
    ltrim(cell.label, '0.') <> ''
    AND lower(cell.label) NOT IN ('-1', '-9', 'no', 'false', 'dz')
    AND (cell.has_letters = 1 OR lower(cell.label) NOT IN ('n', 'f'))
UNION ALL
-- A zygosity of MZ does not say who the other twin is, so it needs birth parents or a family. A label overrides it.
SELECT DISTINCT
    person.number AS person,
    person.id,
    facts.sex,
    coalesce(facts.family, '') AS family,
    'MZ' AS label,
    TRUE AS is_zygosity
FROM famsql_values AS cell
INNER JOIN famsql_ids AS person ON cell.person = person.number
LEFT JOIN famsql_people AS facts ON person.number = facts.number
WHERE
    lower(cell.attribute) IN ('zygosity', 'zyg')
    AND lower(cell.value) IN ('mz', 'mzf', 'mzm', 'mzff', 'mzmm', 'monozygotic', 'identical')
    AND (facts.family IS NOT NULL OR person.number IN (SELECT link.child FROM famsql_birth_links AS link))
    AND person.number NOT IN (SELECT cells.person FROM cells);
