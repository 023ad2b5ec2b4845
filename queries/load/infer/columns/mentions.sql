-- One row for each cell that names a person: the id cells of the $people, and the cells of the $parents.
SELECT source, line, is_format_1, lists_people, family, id, id_slot AS slot, id AS cell, TRUE AS is_id FROM $people
UNION ALL
SELECT source, line, is_format_1, lists_people, family, id, slot, parent AS cell, FALSE AS is_id FROM $parents;
