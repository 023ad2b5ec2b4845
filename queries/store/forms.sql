-- How many cells of each source and attribute are written in each form, such as a whole number or a date. The forms
-- decide the type of a column. $spellings has each distinct `value` with its count of `cells`, and $is_known is a
-- condition on that value, which is false for a word such as NA.
-- A number is 'text' if it has a leading zero or a plus, which a type would lose.
-- For a number without an exponent, `digits` and `decimals` count those before and after its point, and for a whole
-- one `bits` is the size of the smallest integer that holds it. `is_exact` says that a cast gives the same text back.
WITH formed AS (
    SELECT
        *,
        CASE
            WHEN regexp_matches(value, '^(0|[1-9][0-9]{0,14})$') THEN 'whole'
            WHEN NOT $is_known THEN 'unknown'
            WHEN regexp_matches(value, '^-(0|[1-9][0-9]{0,14})$') THEN 'whole'
            WHEN lower(value) IN ('true', 'false') THEN 'boolean'
            WHEN lower(value) IN ('inf', '-inf', 'infinity', '-infinity') THEN 'other number'
            WHEN length(value) = 36 AND regexp_matches(value, '^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$') THEN 'uuid'
            WHEN substr(value, 1, 1) NOT BETWEEN ',' AND '9' THEN 'text'
            WHEN regexp_matches(value, '^-?[1-9][0-9]{15,17}$') THEN 'long whole'
            -- 1.500 is ambiguous. In a column that also has 2,5 it means fifteen hundred.
            WHEN regexp_matches(value, '^-?[1-9][0-9]{0,2}[.][0-9]{3}$') THEN 'point or thousands'
            -- 12E3 is more likely an animal's tag than a number, so an exponent needs a sign, or a fraction before it.
            WHEN regexp_matches(value, '^-?[0-9]([eE][-+]|[.][0-9]{1,16}[eE][-+]?)[0-2]?[0-9]{1,2}$') THEN 'exponent'
            WHEN regexp_matches(value, '^-?[0-9],[0-9]{1,16}[eE][-+]?[0-2]?[0-9]{1,2}$') THEN 'comma'
            WHEN regexp_matches(value, '^-?(0|[1-9][0-9]{0,14})?[.,][0-9]+$')
                THEN
                    CASE
                        WHEN length(rtrim(ltrim(replace(replace(value, '.', ''), ',', ''), '-0'), '0')) > 17
                            THEN CASE WHEN value LIKE '%,%' THEN 'text' ELSE 'long number' END
                        WHEN value LIKE '%,%' THEN 'comma'
                        ELSE 'point'
                    END
            WHEN regexp_matches(value, '^-?[1-9][0-9]*([.][0-9]+)?$') THEN 'long number'
            WHEN regexp_matches(value, '^-?[0-9]([.][0-9]+)?[eE][-+]?3[0-2][0-9]$') THEN 'other number'
            WHEN regexp_matches(value, '^([01][0-9]|2[0-3])(:[0-5][0-9]){2}([.][0-9]{1,6})?$') THEN 'time'
            WHEN regexp_matches(value, '^(-?[0-9]{1,6} (year|month|day)s? ?)*(-?[0-9]+(:[0-5][0-9]){2}([.][0-9]+)?)?$')
                THEN 'interval'
            WHEN value LIKE '0000%' OR NOT regexp_matches(
                    substr(value, 11),
                    '^([ T]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]{1,6})?'
                    || '(Z|[-+](0[0-9]|1[0-4])(:[0-5][0-9])?)?)?)?$'
                ) THEN 'text'
            WHEN
                regexp_matches(value, '^[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])')
                OR regexp_matches(value, '^[0-9]{4}-((0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)')
                OR regexp_matches(value, '^[0-9]{2}(0[48]|[2468][048]|[13579][26])-02-29')
                OR regexp_matches(value, '^([02468][048]|[13579][26])00-02-29')
                THEN
                    CASE
                        WHEN regexp_matches(substr(value, 11), '[-+Z]') THEN 'zoned timestamp'
                        WHEN length(value) > 10 THEN 'timestamp'
                        WHEN value < '1' THEN 'early date'
                        ELSE 'date'
                    END
            ELSE 'text'
        END AS form
    FROM $spellings
    WHERE value IS NOT NULL
),

numbers AS (
    SELECT
        *,
        CASE WHEN form IN ('whole', 'long whole') THEN cast(value AS BIGINT) END AS whole,
        CASE
            WHEN form IN ('point', 'point or thousands', 'long number') THEN instr(ltrim(value, '-') || '.', '.')
        END AS point
    FROM formed
),

measured AS (
    SELECT
        source,
        attribute,
        form,
        cells,
        CASE
            WHEN whole > 0 THEN length(value)
            WHEN whole < 0 THEN length(value) - 1
            WHEN whole = 0 THEN 0
            WHEN point IS NOT NULL THEN CASE WHEN ltrim(value, '-') < '1' THEN 0 ELSE point - 1 END
        END AS digits,
        CASE WHEN point IS NOT NULL THEN length(rtrim(substr(ltrim(value, '-'), point + 1), '0')) END AS decimals,
        CASE
            WHEN whole BETWEEN 0 AND 1 THEN 1
            WHEN whole BETWEEN -128 AND 127 THEN 8
            WHEN whole BETWEEN -32768 AND 32767 THEN 16
            WHEN whole BETWEEN -2147483648 AND 2147483647 THEN 32
            WHEN whole IS NOT NULL THEN 64
            WHEN point <> 20 OR value LIKE '%.%' THEN NULL
            WHEN point = 20 AND (ltrim(value, '-') <= '9223372036854775807' OR value = '-9223372036854775808') THEN 64
        END AS bits,
        CASE
            WHEN form IN ('point', 'point or thousands') THEN cast(cast(value AS DOUBLE) AS TEXT) = value
            ELSE value <> '-0'
        END AS is_exact
    FROM numbers
)

SELECT source, attribute, form, digits, decimals, bits, sum(cells) AS cells, bool_and(is_exact) AS is_exact
FROM measured
GROUP BY source, attribute, form, digits, decimals, bits;
