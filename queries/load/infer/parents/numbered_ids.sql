-- The ids that are numbers, among the rows of $people and the ids in plain links ($plain_ids).
SELECT id FROM $people
WHERE id < ':' AND ltrim(id, '-.0123456789') = ''
UNION ALL
SELECT cell AS id FROM $plain_ids
WHERE cell < ':' AND ltrim(cell, '-.0123456789') = '';
