-- The first day on which each person can have been born, by their $own dates and those of their nearest $kin.
-- An upper bound before that day rests on a wrong date or link, and is not believed.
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
