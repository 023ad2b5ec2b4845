-- Each spelling in the $links once.
SELECT child AS id FROM $links
UNION
SELECT parent AS id FROM $links;
