-- The parent $cells of everyone who lacks a birth parent, with the parents that they have. A cell that has no `person`
-- is matched by its `id` and the prefix in $sources. The cells of the latest update come first,
-- and those of an update that has ended are left out.
WITH cells AS (
    SELECT cell.source, cell.line, cell.slot, cell.role, cell.word, person.number AS person, person.stated_number
    FROM $cells AS cell
    INNER JOIN famsql_aliases AS person ON cell.person = person.stated_number
    UNION ALL
    SELECT cell.source, cell.line, cell.slot, cell.role, cell.word, person.number AS person, person.stated_number
    FROM $cells AS cell
    INNER JOIN $sources AS origin ON cell.source = origin.source
    INNER JOIN famsql_aliases AS person ON origin.prefix || cell.id = person.id
)

SELECT
    cell.person,
    cell.source,
    cell.slot,
    cell.role,
    cell.word,
    2 - coalesce(sum(link.links), 0) AS vacancies,
    max(CASE WHEN link.is_father OR (NOT link.is_mother AND parent.sex = 'M') THEN 1 ELSE 0 END) AS has_father,
    max(CASE WHEN link.is_mother OR (NOT link.is_father AND parent.sex = 'F') THEN 1 ELSE 0 END) AS has_mother
FROM cells AS cell
INNER JOIN $sources AS origin ON cell.source = origin.source
LEFT JOIN famsql_birth_links AS link ON cell.person = link.child
LEFT JOIN famsql_people AS parent ON link.parent = parent.number
LEFT JOIN famsql_ended_updates AS ended
    ON
        cell.stated_number = ended.person AND origin.update_order BETWEEN 1 AND ended.since - 1
        AND (ended.field IS NULL OR ended.field = 'cell:' || coalesce(cell.role, 'parent'))
WHERE ended.person IS NULL
GROUP BY cell.person, origin.update_order, cell.source, cell.line, cell.slot, cell.role, cell.word
HAVING coalesce(sum(link.links), 0) < 2
ORDER BY origin.update_order DESC, cell.source ASC, cell.line ASC, cell.slot ASC;
