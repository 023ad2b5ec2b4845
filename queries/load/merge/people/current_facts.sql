-- The stated $people, with NULL for each fact that a later update replaces. $ranks gives the order of the sources.
WITH ranked AS (
    SELECT person.*, place.position, CASE WHEN place.is_update THEN place.position ELSE 0 END AS outranks
    FROM $people AS person
    INNER JOIN $ranks AS place ON person.source = place.source
)

SELECT
    id,
    CASE WHEN position >= max(CASE WHEN name IS NOT NULL THEN outranks END) OVER own THEN name END AS name,
    CASE WHEN position >= max(CASE WHEN sex IS NOT NULL THEN outranks END) OVER own THEN sex END AS sex,
    CASE WHEN position >= max(CASE WHEN born IS NOT NULL THEN outranks END) OVER own THEN born END AS born,
    CASE WHEN position >= max(CASE WHEN died IS NOT NULL THEN outranks END) OVER own THEN died END AS died,
    family,
    outranks
FROM ranked
WINDOW own AS (PARTITION BY id);
