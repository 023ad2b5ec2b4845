-- The forms (whole number, decimal, date or text) that each attribute's known values take. They decide the type of its
-- column in the view details. A value is text if a number would lose one of its digits, a leading zero or a sign.
WITH spellings AS (
    SELECT DISTINCT attribute, value FROM famsql_known_values
)

SELECT DISTINCT
    attribute,
    CASE
        WHEN substr(value, 1, 1) NOT BETWEEN ',' AND '9' THEN 'text'
        WHEN regexp_matches(value, '^-?(0|[1-9][0-9]{0,14})$') THEN 'whole'
        WHEN regexp_matches(value, '^-?[1-9][0-9]{15,17}$') THEN 'long whole'
        -- 1.500 is ambiguous. In a column that also has 2,5 it means fifteen hundred.
        WHEN regexp_matches(value, '^-?[1-9][0-9]{0,2}[.][0-9]{3}$') THEN 'point or thousands'
        -- 12E3 is more likely an animal's tag than a number, so an exponent needs a sign, or a fraction before it.
        WHEN regexp_matches(value, '^-?[0-9]([eE][-+]|[.][0-9]{1,16}[eE][-+]?)[0-2]?[0-9]{1,2}$') THEN 'point'
        WHEN regexp_matches(value, '^-?[0-9],[0-9]{1,16}[eE][-+]?[0-2]?[0-9]{1,2}$') THEN 'comma'
        WHEN length(rtrim(ltrim(replace(replace(value, '.', ''), ',', ''), '-0'), '0')) > 17 THEN 'text'
        WHEN regexp_matches(value, '^-?(0|[1-9][0-9]{0,14})?[.][0-9]+$') THEN 'point'
        WHEN regexp_matches(value, '^-?(0|[1-9][0-9]{0,14})?,[0-9]+$') THEN 'comma'
        WHEN regexp_matches(value, '^[1-9][0-9]{3}-(0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])$') THEN 'date'
        WHEN regexp_matches(value, '^[1-9][0-9]{3}-((0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)$') THEN 'date'
        WHEN regexp_matches(value, '^[1-9][0-9](0[48]|[2468][048]|[13579][26])-02-29$') THEN 'date'
        WHEN regexp_matches(value, '^([2468][048]|[13579][26])00-02-29$') THEN 'date'
        ELSE 'text'
    END AS form
FROM spellings;
