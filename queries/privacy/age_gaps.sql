-- Each person beside each birth parent, birth child and recorded partner, with the most days by which that relative
-- can be younger. The gaps are $oldest_father, $oldest_mother and $couple_gap.
SELECT child AS person, parent AS relative, 0 AS gap FROM famsql_birth_links
UNION ALL
SELECT parent AS person, child AS relative, CASE WHEN is_mother THEN $oldest_mother ELSE $oldest_father END AS gap
FROM famsql_birth_links
UNION ALL
SELECT person, partner AS relative, $couple_gap AS gap FROM famsql_spouses;
