-- Private: the labels that mark sets of identical twins. A label holds within a PLINK family.
-- reads: famsql_known_values, famsql_ids, famsql_people
-- person: The person's number.
-- id: The person's id.
-- sex: M, F or NULL.
-- family: The family, or empty.
-- label: What the set shares.
SELECT DISTINCT
    person.number AS person,
    person.id,
    facts.sex,
    coalesce(facts.family, '') AS family,
    CASE WHEN cell.value LIKE '%.0' THEN substr(cell.value, 1, length(cell.value) - 2) ELSE cell.value END AS label
FROM famsql_known_values AS cell
INNER JOIN famsql_ids AS person ON cell.id = person.id
LEFT JOIN famsql_people AS facts ON person.number = facts.number
WHERE
    lower(substr(cell.attribute, 1, 1)) = 'm'
    AND lower(replace(replace(replace(replace(cell.attribute, ' ', ''), '_', ''), '-', ''), '.', ''))
    IN ('mztwin', 'mztwins', 'mztwinid', 'monozygotic', 'monozygotictwin')
    AND ltrim(cell.value, '0.') <> ''
    AND lower(cell.value) NOT IN ('-1', '-1.0', '-9', '-9.0', 'no', 'n', 'false', 'dz');
