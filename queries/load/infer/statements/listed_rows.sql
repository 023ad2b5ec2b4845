-- The rows that list a person, and do not just state a link: the $people of person tables, and each child in a list of
-- links whose parent cell is empty or one of the $markers for unknown.
SELECT source, line, family, id, name, sex, born, died FROM $people
WHERE lists_people
UNION ALL
SELECT odd.source, odd.line, odd.family, odd.id, NULL AS name, NULL AS sex, NULL AS born, NULL AS died
FROM $odd_cells AS odd
LEFT JOIN $markers AS marker ON odd.source = marker.source AND odd.cell = marker.word
WHERE
    NOT odd.is_id
    AND NOT odd.lists_people
    AND NOT odd.is_format_1
    AND (odd.flaw = 'empty' OR marker.word IS NOT NULL);
