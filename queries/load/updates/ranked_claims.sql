-- The $claims, and whether each has been replaced. The newest claim on a field wins. An update counts from its
-- position, and another source's value from when it was $seen to be news, or else from the start. An update also ends
-- with its person's departure. `by_update` says that only a later update's value replaced it: current_statements.sql
-- then decides what remains of a link.
WITH news AS (
    SELECT person, field, kind_code, max(since) AS since FROM $seen
    GROUP BY person, field, kind_code
),

timed AS (
    SELECT
        claim.*,
        CASE WHEN claim.is_update THEN claim.position ELSE coalesce(seen.since, 0) END AS since,
        coalesce(news.since, 0) AS last_news,
        claim.is_update AND claim.position < coalesce(departure.position, 0) AS has_departed
    FROM $claims AS claim
    LEFT JOIN $seen AS seen
        ON
            claim.person = seen.person AND claim.field = seen.field AND claim.kind_code = seen.kind_code
            AND claim.value = seen.value
    LEFT JOIN news ON claim.person = news.person AND claim.field = news.field AND claim.kind_code = news.kind_code
    LEFT JOIN famsql_departures AS departure ON claim.person = departure.person
),

-- A link to someone who has gone still cancels the older updates, but lets the other sources' parent stand.
outdated AS (
    SELECT
        *,
        max(CASE WHEN shown IS NULL THEN since ELSE 0 END) OVER (PARTITION BY person, field, kind_code)
            AS outdated_before
    FROM timed
),

live AS (
    SELECT *, shown IS NOT NULL AND NOT (is_update AND since < outdated_before) AS is_live FROM outdated
),

compared AS (
    SELECT
        *,
        has_departed
        OR since < last_news
        OR since < max(CASE WHEN value = '' THEN since ELSE 0 END) OVER own
        OR (is_update AND since < outdated_before) AS is_cancelled,
        NOT is_live
        OR since < max(CASE WHEN is_live THEN since ELSE 0 END) OVER own
        OR (NOT is_update AND since <= max(CASE WHEN is_update AND is_live THEN since ELSE -1 END) OVER own)
            AS has_newer
    FROM live
    WINDOW own AS (PARTITION BY person, field, kind_code)
)

SELECT
    person,
    source,
    field,
    kind_code,
    value,
    shown,
    is_update,
    since,
    last_news,
    is_cancelled OR has_newer AS is_replaced,
    is_update AND has_newer AND NOT is_cancelled AS by_update
FROM compared;
