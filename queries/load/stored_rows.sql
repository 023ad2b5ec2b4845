-- The ids that had a row in the loads that this one is appended to.
SELECT id FROM famsql_old_people
UNION ALL
SELECT child AS id FROM famsql_old_links;
