-- The first day on which each person can have been born, by their $own dates and those of their nearest $kin. Other
-- queries ignore a latest birth before that day, since it must rest on a wrong date or link.
SELECT number, max(earliest_birth) AS earliest_birth
FROM (
    SELECT number, earliest_birth FROM $own
    UNION ALL
    SELECT tie.person AS number, theirs.earliest_birth - tie.gap AS earliest_birth
    FROM $kin AS tie
    INNER JOIN $own AS theirs ON tie.relative = theirs.number
) AS bounds
WHERE earliest_birth IS NOT NULL
GROUP BY number;
