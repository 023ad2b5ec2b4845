-- The events of the person with this $number. `middle` serves for sorting, and is twice the date's middle day.
SELECT
    partner.id AS partner,
    own.event,
    own.date,
    own.place,
    coalesce(own.first_day + own.last_day, 2 * own.first_day, 2 * own.last_day) AS middle
FROM famsql_events AS own
LEFT JOIN famsql_ids AS partner ON own.partner = partner.number
WHERE own.person = $number;
