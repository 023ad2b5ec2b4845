-- An attribute's `value`, spelt so that equal values are equal texts: 10.50 is 10.5, 3.0 is 3, and TRUE is true. Any
-- other query gets this expression by writing `comparable` after a dollar sign.
SELECT
    CASE
        WHEN value LIKE '%.%' AND value NOT LIKE '%.%.%' AND ltrim(value, '-.0123456789') = ''
            THEN rtrim(rtrim(value, '0'), '.')
        WHEN lower(value) IN ('true', 'false') THEN lower(value)
        ELSE value
    END;
