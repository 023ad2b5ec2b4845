-- One row for each file, or other source, that the store holds. What was set aside is counted too.
-- reads: famsql_statements
-- source: Its full path, and its sheet if one was named.
-- options: The options that it is read with, or NULL.
-- people: How many people it mentions.
-- links: How many links it states.
WITH mentions AS (
    SELECT source, person FROM famsql_stated_people
    UNION
    SELECT source, child AS person FROM famsql_statements
    UNION
    SELECT source, parent AS person FROM famsql_statements
),

pairs AS (
    SELECT source, CASE WHEN bool_or(selfed) OR (bool_or(is_father) AND bool_or(is_mother)) THEN 2 ELSE 1 END AS links
    FROM famsql_statements
    GROUP BY source, child, parent
),

people_counts AS (
    SELECT source, count(*) AS people FROM mentions
    GROUP BY source
),

link_counts AS (
    SELECT source, sum(links) AS links FROM pairs
    GROUP BY source
)

SELECT
    held.source,
    held.options,
    coalesce(people_counts.people, 0) AS people,
    cast(coalesce(link_counts.links, 0) AS BIGINT) AS links
FROM famsql_source_records AS held
LEFT JOIN people_counts ON held.number = people_counts.source
LEFT JOIN link_counts ON held.number = link_counts.source;
