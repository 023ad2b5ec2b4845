-- Private: when each person was born and died, as the widest range of days that their dates allow.
-- reads: famsql_vitals, famsql_ids
-- person: The person's number.
-- id: The person's id.
-- event: birth or death.
-- first_day: The number of the first possible day, or NULL where the range has no start.
-- last_day: The number of the last possible day, or NULL where the range has no end.
-- wording: The date in words, to follow "born" or "died" in a message.
SELECT
    vital.person,
    who.id,
    vital.event,
    CASE WHEN count(vital.first_day) = count(*) THEN min(vital.first_day) END AS first_day,
    CASE WHEN count(vital.last_day) = count(*) THEN max(vital.last_day) END AS last_day,
    min(
        CASE
            WHEN
                vital.last_day - vital.first_day IN (364, 365) AND vital.year IS NOT NULL
                THEN 'in ' || vital.year
            ELSE vital.date
        END
    )
        AS wording
FROM famsql_vitals AS vital
INNER JOIN famsql_ids AS who ON vital.person = who.number
GROUP BY vital.person, who.id, vital.event;
