-- Each id among the stated $people and $links once.
SELECT id FROM $people
UNION
SELECT child AS id FROM $links
WHERE NOT lists_people
UNION
SELECT parent AS id FROM $links;
