-- One row for each readable row that says more than a link: a person table's row, or a child of a link
-- list whose parent is unknown.
WITH listed AS (
    SELECT source, line, family, id, name, sex, born, died FROM famsql_rows
    WHERE lists_people
    UNION ALL
    SELECT odd.source, odd.line, odd.family, odd.id, NULL AS name, NULL AS sex, NULL AS born, NULL AS died
    FROM famsql_odd_cells AS odd
    INNER JOIN famsql_sources AS sources ON odd.source = sources.source
    LEFT JOIN famsql_markers AS markers ON odd.marker_set = markers.marker_set AND odd.cell = markers.marker
    WHERE NOT odd.is_id AND NOT sources.lists_people AND (odd.flaw = 'empty' OR markers.marker IS NOT NULL)
)

SELECT
    listed.source,
    listed.line,
    CASE WHEN scopes.by_family THEN coalesce(listed.family || '/', '') ELSE '' END
    || coalesce(scopes.prefix, '') || listed.id AS id,
    listed.name,
    sexes.meaning AS sex,
    births.meaning AS born,
    deaths.meaning AS died,
    CASE WHEN scopes.has_families THEN listed.family END AS family
FROM listed
INNER JOIN famsql_scopes AS scopes ON listed.source = scopes.source
LEFT JOIN famsql_bad_rows AS bad ON listed.source = bad.source AND listed.line = bad.line
LEFT JOIN famsql_sex_words AS sexes ON listed.source = sexes.source AND listed.sex = sexes.word
LEFT JOIN famsql_year_words AS births ON listed.source = births.source AND listed.born = births.word
LEFT JOIN famsql_year_words AS deaths ON listed.source = deaths.source AND listed.died = deaths.word
WHERE bad.line IS NULL;
