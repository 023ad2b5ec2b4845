-- Private: each recorded couple, once in each order, and whether they are married.
-- reads: famsql_spouses, famsql_events
-- person: One partner's number.
-- partner: The other partner's number.
-- kind: married, divorced or partners.
-- since: The year in which they first married or became partners, or NULL.
WITH histories AS (
    SELECT
        person,
        partner,
        count(CASE WHEN event = 'marriage' THEN 1 END) AS marriages,
        count(CASE WHEN event IN ('divorce', 'annulment') THEN 1 END) AS endings,
        max(CASE WHEN event = 'marriage' THEN first_day END) AS last_marriage,
        max(CASE WHEN event IN ('divorce', 'annulment') THEN last_day END) AS last_ending,
        min(CASE WHEN event IN ('marriage', 'partnership') THEN year END) AS since
    FROM famsql_events
    WHERE partner IS NOT NULL
    GROUP BY person, partner
)

SELECT
    pair.person,
    pair.partner,
    CASE
        WHEN history.marriages > 1 AND history.last_marriage > history.last_ending THEN 'married'
        WHEN history.endings > 0 THEN 'divorced'
        WHEN history.marriages > 0 THEN 'married'
        ELSE 'partners'
    END AS kind,
    history.since
FROM famsql_spouses AS pair
LEFT JOIN histories AS history ON pair.person = history.person AND pair.partner = history.partner;
