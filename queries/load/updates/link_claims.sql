-- Claims like those of with_ranks.sql for the $values in rows that state a link, so that news about one of a child's
-- links ends no update of another. The field is `link:` and a title, and kind_code holds the parent's number.
SELECT
    cell.person,
    cell.source,
    'link:' || cell.attribute AS field,
    link.parent AS kind_code,
    cell.plain AS value,
    cell.value AS shown,
    place.position,
    place.is_update
FROM (SELECT *, $comparable AS plain FROM $values) AS cell  -- noqa: RF02
INNER JOIN famsql_stated_links AS link ON cell.source = link.source AND cell.line = link.line
INNER JOIN $ranks AS place ON cell.source = place.source
WHERE cell.is_known;
