-- Each person paired with each birth parent, birth child and recorded partner. `gap` is the most days by which that
-- relative can be younger: 0 for a parent, $oldest_father or $oldest_mother for a child, and $couple_gap for a partner.
SELECT child AS person, parent AS relative, 0 AS gap FROM famsql_birth_links
UNION ALL
SELECT parent AS person, child AS relative, CASE WHEN is_mother THEN $oldest_mother ELSE $oldest_father END AS gap
FROM famsql_birth_links
UNION ALL
SELECT person, partner AS relative, $couple_gap AS gap FROM famsql_spouses;
