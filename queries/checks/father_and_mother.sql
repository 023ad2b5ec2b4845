-- Someone is a father in one link and a mother in another, which is normal in plants.
-- severity: warning
SELECT
    parent AS person,
    parent || ' is the father of ' || min(CASE WHEN is_father THEN child END)
    || ' and the mother of ' || min(CASE WHEN is_mother THEN child END) AS detail
FROM famsql_links
WHERE is_father OR is_mother
GROUP BY parent
HAVING bool_or(is_father) AND bool_or(is_mother);
