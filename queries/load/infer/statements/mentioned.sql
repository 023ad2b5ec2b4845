-- The distinct ids that the stated $people and $links mention.
SELECT id FROM $people
UNION
SELECT child AS id FROM $links
WHERE NOT lists_people
UNION
SELECT parent AS id FROM $links;
